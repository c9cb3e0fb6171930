"""Sample files: one deck in every format, and a stored game."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests/data/format-1.toml"

FORMATS = {
    "arena": """About
Name 4 Colour Burn

Companion
1 Lurrus of the Dream-Den (IKO) 226

Deck
2 Lightning Bolt (STA) 42
4 Fire // Ice (MH2) 290
2 Borrowing 100,000 Arrows (A25) 45
50 Mountain (NEO) 299
2 Lightning Bolt (M11) 149

Sideboard
3 Smash (ORI) 163
""",
    "copied from a chat": """```text
\x1b[32m4 Lightning Bolt\x1b[0m
4 Fire // Ice
2 Borrowing 100,000 Arrows
50 Mountain
```
""",
    "mtgo": """4 Lightning Bolt
4 Fire // Ice
2 Borrowing 100,000 Arrows
50 Mountain

15 Smash
""",
    "moxfield": """4 Lightning Bolt (PLST) 2XM-117 *F* #burn #!Card Draw
4 Fire // Ice (MH2) 290★ *E*
2 Borrowing 100,000 Arrows (A25) 45p
50 Mountain (SLD) 1

SIDEBOARD:
3 Smash (ORI) 163
""",
    "archidekt": """1x Krenko (m13) 138 [Commander{top}]
4x Lightning Bolt (2x2) 117 *F* [Burn,Removal] ^Have,#37d67a^
4x Fire // Ice (mh2) 290 [Tokens]
1x Shock (m21) 159 [Ideas{noDeck}{noPrice},Burn]
2x Borrowing 100,000 Arrows (a25) 45 [Draw]
50x Mountain (neo) 299 [Land]
3x Smash (ori) 163 [Sideboard]
""",
    "deckstats": """//Main
4 [M10#146] Lightning Bolt # my favourite
4 [MH2] Fire // Ice
2 Borrowing 100,000 Arrows
1 Krenko # !Commander

//Lands
50 Mountain

//Sideboard
SB: 3 Smash
""",
    "headed groups": """Instants (10)
Lightning Bolt x4
4 x Fire // Ice
2\tBorrowing 100,000 Arrows

Lands (50)
45 Mountain

5 mountain
""",
    "dek": """<?xml version="1.0" encoding="utf-8"?>
<Deck><NetDeckID>0</NetDeckID>
<Cards Quantity="4" Sideboard="false" Name="Lightning Bolt"/>
<Cards Quantity="4" Sideboard="false" Name="Fire // Ice"/>
<Cards Quantity="2" Sideboard="false" Name="Borrowing 100,000 Arrows"/>
<Cards Quantity="50" Sideboard="false" Name="Mountain"/>
<Cards Quantity="3" Sideboard="true" Name="Smash"/></Deck>
""",
    "mtgo csv": """Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded,
"Lightning Bolt",4,1,Common,M10,146/249,No,No
"Fire // Ice",4,2,Rare,MH2,290/303,Yes,No
"Borrowing 100,000 Arrows",2,3,Common,A25,45/249,No,No
"Mountain",50,4,Land,M19,273/280,No,No
"Smash",3,5,Common,ORI,163/272,No,Yes
""",
    "titles": """Qty,Title
4,Lightning Bolt
4,Fire // Ice
2,"Borrowing 100,000 Arrows"
50,Mountain
""",
    "printings": """COMMANDER: 1 Smash
1 Lightning Bolt <retro> [M10] (F)
1 Lightning Bolt [M11] 149
1 Lightning Bolt|M10|1
1 [4E] Lightning Bolt (2)
4 Fire // Ice <290> [MH2]
2 Borrowing 100,000 Arrows (A25) 45 (F)
25 Mountain (3)
25 [7ED:337*] Mountain
""",
    "forge": """[shop]
WinsToUnlock=0
[metadata]
Name=4 Colour Burn
Description=Count, Name, and so on
[Commander]
1 Krenko|M13
[main]
3 Lightning Bolt+|M10
Lightning Bolt
4 Fire // Ice|MH2|[290]
2 Borrowing 100,000 Arrows|A25

40 Mountain|M19|1

10 Mountain|M19|2
[Planes]
1 Smash
""",
    "xmage": """NAME:Burn
AUTHOR:Me
4 [M10:146] Lightning Bolt
4 [MH2:290] Fire // Ice
2 [A25:45] Borrowing 100,000 Arrows
50 [7ED:337*] Mountain
SB: 3 [ORI:163] Smash
LAYOUT MAIN:(1,1)(NONE,false,50)|([M10:146])
LAYOUT SIDEBOARD:(1,1)(NONE,false,50)|([ORI:163])
""",
    "cockatrice": """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_deck version="1"><deckname>Burn</deckname>
<zone name="side"><card number="3" name="Smash"/></zone>
<zone name="main"><card number="4" name="Lightning Bolt"/><card number="4" name="Fire // Ice"/>
<card number="2" name="Borrowing 100,000 Arrows"/><card number="50" name="Mountain"/></zone>
<zone name="tokens"><card number="1" name="Goblin"/></zone></cockatrice_deck>
""",
    "archidekt headings": """Burn
4x Lightning Bolt (2x2) 117 [Burn,Maybeboard{noDeck}{noPrice}]

Card Draw
2x Borrowing 100,000 Arrows (a25) 45

Ideas
1x Shock (m21) 159 [Ideas{noDeck},Burn]

Sideboard
3x Smash (ori) 163 [Sideboard]

Lands
50x Mountain (neo) 299 [Lands]

Tokens
4x Fire // Ice (mh2) 290 [Tokens]
""",
    "headed by comments": """//Commander
1 Smash
//Burn
4 Lightning Bolt
4 Fire // Ice
2 Borrowing 100,000 Arrows
50 Mountain
""",
    "csv": """sep=;
My deck;;;

Tradelist Count;Name;Count;Board;Edition
1;Lightning Bolt;2;main;M10
0;Lightning Bolt;2,0;main;M11
;;;;
9;"Fire // Ice";4;mainboard;
0;Borrowing 100,000 Arrows;2;main;
0;Mountain;5E+01;main;
0;Smash;3;sideboard;
;Total;63;;
""",
}

name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    needs: checks
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y lld-19
      # The repository's variable CARDS_URL may name a file of card facts to build in.
      - if: vars.CARDS_URL
        run: |
          curl --fail --location --output "$RUNNER_TEMP/cards.json" "$CARDS_URL"
          echo "CARDS=$RUNNER_TEMP/cards.json" >>"$GITHUB_ENV"
        env:
          CARDS_URL: ${{ vars.CARDS_URL }}
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

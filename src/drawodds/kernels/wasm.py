"""The kernels as one WebAssembly module, through llvmlite's own wasm32 target."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.np.numpy_support import as_dtype

from drawodds.kernels import lanes, picks, prebuilt

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"
_LINKING = (
    "-shared",
    "--experimental-pic",
    "--export-dynamic",
    "--unresolved-symbols=import-dynamic",
)
# LLVM turns the generator's shift and add into a multiply, which browsers do slowly at 64 bits.
_TIMES_NINE = re.compile(r"%([\w.]+) = mul (<\d+ x i64>) (%[\w.]+), splat \(i64 9\)")
_SHIFT_AND_ADD = r"%eight.\1 = shl \2 \3, splat (i64 3)\n  %\1 = add \2 %eight.\1, \3"
_PACKAGE = Path(__file__).parents[1]

# Cached code has no IR, and the IR must not be tuned for this processor.
UNTUNED = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


def all_kernels() -> dict[str, Any]:
    found = {}
    for path in sorted(_PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
        for name in re.findall(r"^@kernel\ndef (\w+)", path.read_text("utf-8"), re.MULTILINE):
            found[f"{module}.{name}"] = getattr(import_module(module), name)
    return found


def type_name(kind: Any) -> str:
    """As `prebuilt.type_of` names a value of this Numba type."""
    if isinstance(kind, types.Array):
        return prebuilt.array_type(as_dtype(kind.dtype), kind.ndim, contiguous=kind.layout == "C")
    if isinstance(kind, types.BaseTuple | tuple):
        return prebuilt.tuple_type(map(type_name, kind))
    return str(types.unliteral(kind))


def write_library(kernels: Mapping[str, Any], linker: str, folder: Path) -> None:
    """Of every signature that this process has compiled them for."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    index: dict[str, dict[str, tuple[str, list[str]]]] = {name: {} for name in kernels}
    objects: list[Path] = []
    for name, kernel in kernels.items():
        for signature, compiled in {type_name(s): c for s, c in kernel.overloads.items()}.items():
            symbol = f"{name.replace('.', '_')}_{len(index[name])}"
            module, fields = _retargeted(compiled, symbol, machine)
            index[name][signature] = symbol, fields
            objects.append(folder / f"{symbol}.o")
            objects[-1].write_bytes(machine.emit_object(module))
    subprocess.run([linker, *_LINKING, "-o", folder / prebuilt.LIBRARY, *objects], check=True)
    for path in objects:
        path.unlink()
    (folder / prebuilt.INDEX).write_text(json.dumps(index))


def _retargeted(compiled: Any, symbol: str, machine: Any) -> tuple[Any, list[str]]:
    source = re.sub(r"@llvm\.(compiler\.)?used = .*\n", "", compiled.library.get_llvm_str())
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    entry = module.get_function(compiled.fndesc.llvm_func_name)
    for value in [*module.functions, *module.global_variables]:
        if not value.is_declaration and value.name != entry.name:
            value.linkage = "internal"  # so the wrapper for Python is dropped
    entry.name = symbol
    fields = [str(argument.type) for argument in entry.arguments]
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return llvm.parse_assembly(_TIMES_NINE.sub(_SHIFT_AND_ADD, str(module))), fields


def stand_ins() -> Iterator[tuple[str, str]]:
    """The source of each module that a browser cannot import. Python reads only their numbers."""
    yield "drawodds.base.gmp", "from fractions import Fraction as mpq\nmpz = int\n"
    yield "drawodds.kernels.jit", f"from {prebuilt.__name__} import inlined, kernel, run_method\n"
    for module in (lanes, picks):
        public = ((name, value) for name, value in vars(module).items() if name[0] != "_")
        lines = (f"{name} = {value if type(value) is int else None}\n" for name, value in public)
        yield module.__name__, "".join(lines)

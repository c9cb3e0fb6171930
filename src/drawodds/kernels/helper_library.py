"""Compiling a helper only as far as its callers need.

Numba optimises every function and makes machine code of it, and then does so again inside each
caller. A helper is never run on its own, so here it stops at the code that callers link in.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class HelperCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _LinkOnly(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        module = self._final_module
        self._shared_module = module.clone()
        for own, shared in zip(module.functions, self._shared_module.functions, strict=True):
            if not own.is_declaration:
                if shared.linkage.name == "external":
                    shared.linkage = "linkonce_odr"
                own.linkage = "available_externally"  # so no machine code is made

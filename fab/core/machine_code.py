"""Runs a loop that numba compiled in an earlier run, without importing numba.

Importing numba and loading its cache takes far longer than most searches do. So the loop is kept
as an object file, which llvmlite links and ctypes calls. Like numba's own cache, that goes in
`__pycache__`, or in the folder that NUMBA_CACHE_DIR names.
"""

from __future__ import annotations

import ctypes
import hashlib
import inspect
import operator
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, wraps
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, cast

import llvmlite.binding as llvm
import numpy as np

from fab.core.jit import F, compiled, njit

_ENTRY = "entry"
_CHECKSUM_BYTES = 32


def compile_standalone(function: F) -> F:
    """As `jit.compiled`, for a loop that needs nothing of numba as it runs.

    The loop takes arrays and integers, allocates and raises nothing, and returns a bool or None.
    Where its machine code cannot be kept, it runs through numba.
    """
    loops: dict[str, Callable[..., Any]] = {}

    @wraps(function)
    def call(*arguments: Any) -> Any:
        types = " ".join(map(_type_of, arguments))
        if types not in loops:
            code = _object_code(function, arguments, types)
            loops[types] = _link(code) if code else compiled(function)
        return loops[types](*arguments)

    return cast(F, call)


def _type_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.dtype.str},{value.ndim},{value.flags.c_contiguous},{value.flags.fortran}"
    return "int"


def _object_code(function: Any, arguments: Sequence[Any], types: str) -> bytes | None:
    """Return the function's object file, from the cache if it is there. None if it cannot be."""
    source = Path(inspect.getfile(function))
    variant = hashlib.sha256(f"{llvm.get_process_triple()} {types}".encode()).hexdigest()[:12]
    path = Path(cache_from_source(str(source))).with_suffix(f".{function.__name__}-{variant}.o")
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        path = Path(folder, path.name)
    sources = source.read_bytes() + Path(__file__).read_bytes()

    # One checksum shows both a damaged file and one that was made from other sources.
    def checksum(code: bytes) -> bytes:
        return hashlib.sha256(sources + code).digest()

    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:_CHECKSUM_BYTES] == checksum(stored[_CHECKSUM_BYTES:]):
            return stored[_CHECKSUM_BYTES:]
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if os.access(path.parent, os.W_OK) and (code := _compile(function, arguments)):
            path.write_bytes(checksum(code) + code)
            return code
    return None


def _compile(function: Any, arguments: Sequence[Any]) -> bytes | None:
    """Return an object file, or None if the code calls anything outside itself."""
    import numba

    signature = tuple(
        numba.typeof(value) if isinstance(value, np.ndarray) else numba.int64 for value in arguments
    )
    dispatcher = njit(function, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    dispatcher.compile(signature)
    module = llvm.parse_assembly(dispatcher.inspect_llvm(signature))
    if any(each.is_declaration and not each.name.startswith("llvm.") for each in module.functions):
        return None
    module.get_function(dispatcher.overloads[signature].fndesc.llvm_func_name).name = _ENTRY
    return bytes(_target_machine().emit_object(module))


def _link(code: bytes) -> Callable[..., bool]:
    """Load an object file, and return a function that calls it by numba's calling convention."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()

    def call(*arguments: Any) -> bool:
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        words = [ctypes.c_int64(word) for value in arguments for word in _words(value)]
        # The engine owns the code, so this closure must keep hold of it.
        entry = _prototype(len(words))(engine.get_function_address(_ENTRY))
        entry(ctypes.byref(result), ctypes.byref(exception), *words)
        return bool(result.value)

    return call


def _words(value: Any) -> Sequence[int]:
    """Return an argument as numba passes it. An array's first two words name its owners."""
    if isinstance(value, np.ndarray):
        return 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
    return (operator.index(value),)


@cache
def _prototype(words: int) -> Any:
    pointer = ctypes.c_void_p
    return ctypes.CFUNCTYPE(ctypes.c_int, pointer, pointer, *[ctypes.c_int64] * words)


def _target_machine() -> Any:
    """Return a target for any processor of this kind, so that a copied cache is safe to run."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(opt=3, jit=True)

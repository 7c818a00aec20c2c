"""Compiles a program for this machine, and keeps it under a digest of its own text."""

import logging
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import llvmlite.binding as llvm
import numba
from platformdirs import user_cache_path

from shootout.errors import InputError
from shootout.files import write_whole

DIGEST_BYTES = 32
_lock = Lock()


class Machine(NamedTuple):
    """The address is good for as long as this is held."""

    address: int
    engine: Any


@cache
def announce_compiling() -> None:
    logging.getLogger("shootout").info("Compiling the rules. Later runs skip this.")


@lru_cache(maxsize=256)
def machine_code(text: str, is_thorough: bool = False) -> Machine:
    """Being thorough doubles the wait, which pays only where a job's numbers are compiled in."""
    with _lock:
        made_by = _processor(), llvm.llvm_version_info, is_thorough
        digest = sha256(f"{made_by}{text}".encode()).hexdigest()
        path = Path(numba.config.CACHE_DIR or user_cache_path("shootout"), "rules", digest[:32])
        if (code := _kept(path)) is None:
            code = _compiled(text, is_thorough)
            with suppress(OSError, InputError):  # a full disk costs only the next run's time
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, sha256(code).digest() + code)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return Machine(engine.get_function_address("play"), engine)


def _kept(path: Path) -> bytes | None:
    """Damaged machine code could crash the process, or count wrongly."""
    with suppress(OSError):
        held = path.read_bytes()
        if sha256(held[DIGEST_BYTES:]).digest() == held[:DIGEST_BYTES]:
            return held[DIGEST_BYTES:]
    return None


def _compiled(text: str, is_thorough: bool) -> bytes:
    announce_compiling()
    target, module = _target(), llvm.parse_assembly(text, llvm.create_context())
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2 if is_thorough else 1)
    tuning.loop_unrolling = is_thorough
    tuning.loop_vectorization = tuning.slp_vectorization = False
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(target.emit_object(module))


@cache
def _processor() -> tuple[str, str]:
    """Numba's settings choose another than the host's."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    host = llvm.get_host_cpu_features().flatten()
    return name or llvm.get_host_cpu_name(), host if features is None else features


def _target() -> Any:
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=2, codemodel="jitdefault", jit=True)

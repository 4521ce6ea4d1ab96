"""What differs between the three bundles."""

from dataclasses import dataclass

PYTHON_VERSION = "3.12"


@dataclass(frozen=True)
class System:
    """A kind of computer.

    Attributes:
        conda_platform: conda-forge's name for it.
        uv_platform: uv's name for it.
        packages: The builds of Python and of the C libraries that it loads, from conda-forge.
        binaries: The files of those packages that go beside Python, or in its `lib`.
        needs: The computers that it runs on, for the README.
        warning: What the system says of an unsigned program, for the README.
    """

    name: str
    launcher: str
    conda_platform: str
    uv_platform: str
    packages: tuple[str, ...]
    binaries: tuple[str, ...]
    needs: str
    warning: str

    @property
    def python(self) -> str:
        return "python/python.exe" if self is WINDOWS else "python/bin/python3"

    @property
    def site_packages(self) -> str:
        library = "Lib" if self is WINDOWS else f"lib/python{PYTHON_VERSION}"
        return f"python/{library}/site-packages"

    @property
    def module_archive(self) -> str:
        """The zip that Python searches for modules, unasked."""
        folder = "python" if self is WINDOWS else "python/lib"
        return f"{folder}/python{PYTHON_VERSION.replace('.', '')}.zip"


WINDOWS = System(
    name="windows",
    launcher="start-fab.bat",
    conda_platform="win-64",
    uv_platform="x86_64-pc-windows-msvc",
    packages=(
        "python=3.12.14=hb12b558_0_cpython",
        "bzip2=1.0.8=h0ad9c76_10",
        "libexpat=2.8.1=hac47afa_1",
        "libffi=3.7.0=h3d046cb_1",
        "liblzma=5.8.3=hfd05255_1",
        "libzlib=1.3.2=hfd05255_3",
        "openssl=3.6.4=hf411b9b_0",
        "vc14_runtime=14.51.36247=habf1de7_41",
    ),
    binaries=(
        *("python.exe", "python3*.dll", "msvcp140*.dll", "vcruntime140*.dll", "zlib.dll"),
        *("Library/bin/ffi-8.dll", "Library/bin/lib*.dll"),
    ),
    needs="64-bit Windows 10 or 11",
    warning="""\
fab is not signed, so Windows may say "Windows protected your PC". Choose "More info", then
"Run anyway". Smart App Control, or a school's rules, may block it with no such choice.
If unpacking says that a path is too long, unpack it nearer the top of the drive.""",
)
MAC = System(
    name="mac",
    launcher="start-fab.command",
    conda_platform="osx-arm64",
    uv_platform="aarch64-apple-darwin",
    packages=(
        "python=3.12.13=h8561d8f_0_cpython",
        "bzip2=1.0.8=hd037594_9",
        "libexpat=2.7.5=hf6b4638_0",
        "libffi=3.5.2=hcf2aa1b_0",
        "liblzma=5.8.3=h8088a28_0",
        "libzlib=1.3.2=h8088a28_2",
        "openssl=3.6.2=hd24854e_0",
    ),
    binaries=(
        "lib/libbz2.dylib",
        "lib/libcrypto.3.dylib",
        "lib/libexpat.1.dylib",
        "lib/libffi.8.dylib",
        "lib/liblzma.5.dylib",
        "lib/libssl.3.dylib",
        "lib/libz.1.dylib",
    ),
    needs="a Mac with Apple silicon (M1 or later) and macOS 13 or later",
    warning="""\
fab is not signed, so a Mac refuses to open it the first time. Close that message, open
System Settings, go to the end of "Privacy & Security", and choose "Open Anyway".
Start it once from a folder that you can write to, before you put it in a read-only one.""",
)
LINUX = System(
    name="linux",
    launcher="start-fab",
    conda_platform="linux-64",
    uv_platform="x86_64-manylinux_2_28",
    packages=(
        "python=3.12.15=h5f976f7_2_cpython",
        "bzip2=1.0.8=hda65f42_10",
        "libexpat=2.8.5=hd2095e1_0",
        "libffi=3.7.0=h81df57d_1",
        "liblzma=5.8.3=hb03c661_1",
        "libzlib=1.3.2=h25fd6f3_3",
        "openssl=3.6.5=h781a0a9_0",
    ),
    binaries=(
        "lib/libbz2.so.1.0",
        "lib/libcrypto.so.3",
        "lib/libexpat.so.1",
        "lib/libffi.so.8",
        "lib/liblzma.so.5",
        "lib/libssl.so.3",
        "lib/libz.so.1",
    ),
    needs="Linux on a 64-bit Intel or AMD processor, with glibc 2.28 (2018) or later",
    warning="""\
If a double click opens an editor, right-click and choose "Run as a Program". Linux often
runs nothing from a FAT32 memory stick: use an exFAT one, or copy the folder off it.""",
)
SYSTEMS = {system.name: system for system in (WINDOWS, MAC, LINUX)}

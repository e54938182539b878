# Builds a Cargo package that uses the ctk crates, for the CUDA release that meta-tegra provides.
# It needs no libclang, no network and no run of ctkgen.

inherit cargo cuda

# The packager's word: it covers every crate in the graph, and a feature above it stops the build.
CTK_VERSION ?= "${CUDA_VERSION}"
export CTK_VERSION

# The libraries that the program calls, out of: driver runtime nvrtc nvjitlink
CTK_LIBRARIES ?= "driver"

# They are loaded at run time, so the scan for shared libraries cannot see them.
CTK_PACKAGE[driver] = "tegra-libraries-cuda"
CTK_PACKAGE[runtime] = "cuda-cudart"
CTK_PACKAGE[nvrtc] = "cuda-nvrtc"
CTK_PACKAGE[nvjitlink] = "libnvjitlink"

def ctk_packages(d):
    packages = d.getVarFlags("CTK_PACKAGE")
    libraries = d.getVar("CTK_LIBRARIES").split()
    for library in libraries:
        if library not in packages:
            bb.fatal("CTK_LIBRARIES: unknown library '%s'; use %s" % (library, ", ".join(packages)))
    return " ".join(packages[library] for library in libraries)

RDEPENDS:${PN}:append = " ${@ctk_packages(d)}"

# Cargo features to turn on. PACKAGECONFIG_CONFARGS reaches Cargo only from walnascar.
CTK_CARGO_FEATURES ?= ""
CARGO_BUILD_FLAGS:append = " ${@' '.join('--features ' + name for name in d.getVar('CTK_CARGO_FEATURES').split())}"

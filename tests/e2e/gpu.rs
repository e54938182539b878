//! The examples on a real GPU: `cargo xtask test -- --ignored gpu::`.

use crate::support::consumer;
use crate::support::{Run, toolkit};

fn example(name: &str, release: &str) -> String {
    consumer::example(name, release).env("CUDA_PATH", toolkit(release)).ok()
}

macro_rules! examples {
    ($($name:ident: $says:literal,)*) => {$(
        #[test]
        #[ignore = "needs a GPU with a driver for CUDA 13.0"]
        fn $name() {
            for release in ["12.2", "13.0"] {
                assert_has!(example(stringify!($name), release), $says);
            }
        }
    )*};
}

examples! {
    device_query: "compute capability",
    launch: "5000 values are right",
    graph: "wrote",
    shared_stream: "the driver filled 256 words",
    per_thread: "the threads' own are",
    tensor_map: "the tile is right",
    entry_points: "agree with the driver",
    trap: "CUDA_ERROR_LAUNCH_FAILED (719)",
}

#[test]
#[ignore = "needs a GPU with a driver for CUDA 13.0 exactly"]
fn older_driver() {
    assert_has!(example("older_driver", "13.5"), "(302)", "came with CUDA 13.1");
}

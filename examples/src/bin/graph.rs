//! Builds a graph through `cudaGraphNodeParams`, with a conditional node where the release has one.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use ctk_examples::Result;
use ctk_runtime_sys::*;

requires!("12.2");

fn main() -> Result {
    load()?;
    let (mut buffer, mut graph, mut executable) = (null_mut(), null_mut(), null_mut());
    let mut words = [0_u32; 4];
    // SAFETY: the buffer has four words, and no node or copy reaches past them.
    let expected = unsafe {
        cudaMalloc(&mut buffer, 16).result()?;
        cudaGraphCreate(&mut graph, 0).result()?;
        let first = add_node(graph, None, &mut fill(buffer, 4, 7))?;
        let expected = since!("12.3", {
            // The body that runs overwrites two words, and the one that does not would take all four.
            let taken = add_if(graph, first, true, fill(buffer, 2, 9))?;
            add_if(graph, taken, false, fill(buffer, 4, 1))?;
            [9, 9, 7, 7]
        } else {
            add_node(graph, Some(first), &mut fill(buffer, 1, 8))?;
            [8, 7, 7, 7]
        });
        cudaGraphInstantiate(&mut executable, graph, 0).result()?;
        cudaGraphLaunch(executable, null_mut()).result()?;
        cudaMemcpy(words.as_mut_ptr().cast(), buffer, 16, cudaMemcpyKind::cudaMemcpyDeviceToHost)
            .result()?;
        cudaGraphExecDestroy(executable).result()?;
        cudaGraphDestroy(graph).result()?;
        cudaFree(buffer).result()?;
        expected
    };
    assert_eq!(words, expected);
    println!("the graph for {RELEASE} wrote {words:?}");
    Ok(())
}

/// A node that sets `words` words to `value`.
fn fill(dst: *mut c_void, words: usize, value: u32) -> cudaGraphNodeParams {
    let mut params = cudaGraphNodeParams {
        type_: cudaGraphNodeType::cudaGraphNodeTypeMemset,
        ..Default::default()
    };
    // Later releases add fields, which this leaves at zero.
    #[allow(clippy::needless_update)]
    params.set_memset(cudaMemsetParamsV2 {
        dst,
        value,
        elementSize: 4,
        width: words,
        height: 1,
        pitch: 0,
        ..Default::default()
    });
    params
}

/// Adds a node after `previous`. The handles and the pointers in `params` must be valid.
unsafe fn add_node(
    graph: cudaGraph_t,
    previous: Option<cudaGraphNode_t>,
    params: &mut cudaGraphNodeParams,
) -> Result<cudaGraphNode_t> {
    let mut node = null_mut();
    let (after, count) = previous.as_ref().map_or((null(), 0), |node| (node as *const _, 1));
    let status = since!("13.0", {
        cudaGraphAddNode(&mut node, graph, after, null(), count, params)
    } else {
        cudaGraphAddNode(&mut node, graph, after, count, params)
    });
    status.result()?;
    Ok(node)
}

since! { "12.3" =>
    /// Adds a node that runs `body` if `condition` holds. The handles must be valid.
    unsafe fn add_if(
        graph: cudaGraph_t,
        previous: cudaGraphNode_t,
        condition: bool,
        mut body: cudaGraphNodeParams,
    ) -> Result<cudaGraphNode_t> {
        let mut conditional = cudaConditionalNodeParams { size: 1, ..Default::default() };
        conditional.type_ = cudaGraphConditionalNodeType::cudaGraphCondTypeIf;
        let flags = cudaGraphConditionalHandleFlags::cudaGraphCondAssignDefault;
        cudaGraphConditionalHandleCreate(&mut conditional.handle, graph, condition.into(), flags.0)
            .result()?;

        let type_ = cudaGraphNodeType::cudaGraphNodeTypeConditional;
        let mut params = cudaGraphNodeParams { type_, ..Default::default() };
        params.set_conditional(conditional);
        let node = add_node(graph, Some(previous), &mut params)?;
        add_node(*params.conditional().phGraph_out, None, &mut body)?;
        Ok(node)
    }
}

//! The Python bindings. They convert, call, and convert back; no rule lives here.

mod account;
mod args;
mod arrays;
mod bots;
mod bulk;
mod card_set;
mod errors;
mod forks;
mod learning;
mod matches;
mod objects;
mod pictures;
mod public;
mod rollouts;
mod rules;
mod shutdown;
mod simulate;
mod solve;
mod state;
mod values;
mod view;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    shutdown::guard_thread();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("DEBUG", cfg!(debug_assertions))?;
    module.add_class::<learning::PyBatch>()?;
    module.add_class::<values::PyCard>()?;
    module.add_class::<values::PyCall>()?;
    module.add_class::<card_set::PyCardSet>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<state::PyState>()?;
    module.add_class::<matches::PyMatch>()?;
    module.add_class::<view::PyView>()?;
    module.add_function(wrap_pyfunction!(account::recall_view, module)?)?;
    module.add_function(wrap_pyfunction!(values::suit_name, module)?)?;
    module.add_function(wrap_pyfunction!(simulate::simulate, module)?)?;
    module.add_function(wrap_pyfunction!(rollouts::rollouts, module)?)?;
    module.add_function(wrap_pyfunction!(bulk::cpu_path, module)?)?;
    bots::register(module)?;
    forks::register(module)?;
    solve::register(module)?;
    Ok(())
}

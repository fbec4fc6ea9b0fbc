//! The Python bindings. They convert, call, and convert back; no rule lives here.

mod convert;
mod deal;
mod learn;
mod runtime;
mod search;
mod values;

use pyo3::prelude::*;

use crate::deal::{account, matches, rules, state, view};
use crate::learn::{env, jit, states};
use crate::runtime::{bulk, forks, shutdown};
use crate::search::{advice, bots, rollouts, simulate, solve};
use crate::values::{card, card_set};

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    shutdown::guard_thread();
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("DEBUG", cfg!(debug_assertions))?;
    module.add_class::<env::PyBatch>()?;
    module.add_class::<states::PyStateBatch>()?;
    module.add_class::<card::PyCard>()?;
    module.add_class::<card::PyCall>()?;
    module.add_class::<card_set::PyCardSet>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<state::PyState>()?;
    module.add_class::<matches::PyMatch>()?;
    module.add_class::<view::PyView>()?;
    module.add_function(wrap_pyfunction!(rules::option_specs, module)?)?;
    module.add_function(wrap_pyfunction!(account::recall_view, module)?)?;
    module.add_function(wrap_pyfunction!(card::suit_name, module)?)?;
    module.add_function(wrap_pyfunction!(simulate::simulate, module)?)?;
    module.add_function(wrap_pyfunction!(rollouts::rollouts, module)?)?;
    module.add_function(wrap_pyfunction!(bulk::cpu_path, module)?)?;
    module.add_function(wrap_pyfunction!(advice::advise, module)?)?;
    module.add_function(wrap_pyfunction!(jit::jit_entry, module)?)?;
    bots::register(module)?;
    forks::register(module)?;
    solve::register(module)?;
    Ok(())
}

//! The causes of the original firmware's time, and what each was measured to cost.

pub(crate) mod basic;
pub(crate) mod kernal;

use std::sync::LazyLock;

use machine::cost::CostTable;

pub(crate) static TABLE: LazyLock<CostTable> = LazyLock::new(|| {
    let groups = [kernal::GROUPS, basic::GROUPS].concat();
    CostTable::new(&["cycles"], &groups, include_str!("measured.txt"))
});

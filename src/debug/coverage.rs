//! How often each source line has run.

use std::collections::BTreeMap;

use super::{ADDRESSES, Scope, Space};
use crate::machine::{Step, StepKind};
use crate::text::Printable;

/// For each address, how often an instruction began there in RAM, and in ROM.
pub struct Coverage(Vec<[u64; 2]>);

impl Default for Coverage {
    fn default() -> Self {
        Self(vec![[0; 2]; ADDRESSES])
    }
}

impl Coverage {
    #[inline]
    pub fn count(&mut self, step: &Step<'_>) {
        if let StepKind::Instruction { .. } = step.kind {
            self.0[usize::from(step.pc)][usize::from(step.in_rom)] += 1;
        }
    }

    /// How often each line of each file has run. A line with several pieces of code has run as
    /// often as the busiest.
    pub fn by_file(&self, scope: Scope<'_>) -> BTreeMap<String, BTreeMap<u32, u64>> {
        let mut files: BTreeMap<String, BTreeMap<u32, u64>> = BTreeMap::new();
        for (start, line) in scope.symbols.lines() {
            let [in_ram, in_rom] = self.0[usize::from(start)];
            let is_in_rom_too = Space::implied(start, scope.memory()).covers(Space::Rom);
            let found = scope
                .symbols
                .source(line)
                .map(|source| Printable::path(&source.path).to_string());
            let lines = files
                .entry(found.unwrap_or_else(|| line.file.to_string()))
                .or_default();
            let count = lines.entry(line.number).or_default();
            *count = (*count).max(in_ram + if is_in_rom_too { in_rom } else { 0 });
        }
        files
    }
}

//! Where the time goes: T-states by routine, and by the chain of calls that led there.

use std::collections::{BTreeMap, HashMap};

use super::call_stack::CallStack;
use super::{Address, Scope};
use crate::guest::calls::Service;
use crate::machine::{Step, StepKind};

/// Beyond this many chains of calls, a new one counts as its caller.
const MOST_CHAINS: usize = 50_000;
/// The chain of no calls at all.
const TOP: usize = 0;
const TOP_NAME: &str = "(top level)";

/// One chain of calls: a routine as called from another chain.
#[derive(Default)]
struct Chain {
    name: String,
    caller: usize,
    calls: u64,
    /// In the routine itself.
    t_states: u64,
}

pub struct Profile {
    chains: Vec<Chain>,
    /// By the calling chain, the routine, and for MOS and the DOS the function.
    index: HashMap<(usize, Address, Option<u8>), usize>,
    calls: CallStack<usize>,
}

#[derive(Default)]
pub struct Totals {
    /// In T-states.
    pub own: u64,
    pub with_callees: u64,
    pub calls: u64,
}

impl Default for Profile {
    fn default() -> Self {
        let top = Chain {
            name: TOP_NAME.to_owned(),
            ..Chain::default()
        };
        Self {
            chains: vec![top],
            index: HashMap::new(),
            calls: CallStack::default(),
        }
    }
}

impl Profile {
    /// A call's time is the caller's, and a return's the routine's. A step that is not new
    /// only has its calls followed.
    pub fn count(&mut self, step: &Step<'_>, scope: Scope<'_>, is_new: bool) {
        let Self {
            chains,
            index,
            calls,
        } = self;
        let running = calls.frames().last().map_or(TOP, |frame| frame.data);
        chains[running].t_states += (scope.machine.now() - step.start).0 * u64::from(is_new);
        calls.follow(scope.machine, step, |outer| {
            // A handler is no part of the routine that it happens to interrupt.
            let is_interrupt = matches!(step.kind, StepKind::Interrupt(_));
            let caller = outer
                .last()
                .filter(|_| !is_interrupt)
                .map_or(TOP, |frame| frame.data);
            let routine = Address::of_pc(scope.machine);
            let call = [Service::Mos, Service::Dos]
                .into_iter()
                .find_map(|service| service.entered(scope.machine));
            let key = (caller, routine, call.map(|call| call.function));
            if chains.len() < MOST_CHAINS && !index.contains_key(&key) {
                let name = call
                    .map(|call| call.to_string())
                    .or_else(|| scope.symbols.name(routine, scope.memory()));
                index.insert(key, chains.len());
                chains.push(Chain {
                    name: name.unwrap_or_else(|| routine.to_string()),
                    caller,
                    ..Chain::default()
                });
            }
            index
                .get(&key)
                .copied()
                .inspect(|&chain| chains[chain].calls += u64::from(is_new))
                .unwrap_or(caller)
        });
    }

    /// The machine has jumped to another moment, where other calls are under way.
    pub fn forget_calls(&mut self) {
        self.calls = CallStack::default();
    }

    /// Every routine, those that took longest themselves first.
    pub fn routines(&self) -> Vec<(&str, Totals)> {
        let mut totals: BTreeMap<&str, Totals> = BTreeMap::new();
        for (number, chain) in self.chains.iter().enumerate() {
            let own = totals.entry(&chain.name).or_default();
            own.own += chain.t_states;
            own.calls += chain.calls;
            // A routine that recurses counts once.
            let mut names = self.names(number);
            names.sort_unstable();
            names.dedup();
            names
                .into_iter()
                .for_each(|name| totals.entry(name).or_default().with_callees += chain.t_states);
        }
        let mut rows: Vec<_> = totals.into_iter().collect();
        rows.sort_by_key(|(_, totals)| std::cmp::Reverse(totals.own));
        rows
    }

    /// Each chain of calls, and the time spent at its end.
    pub fn chains(&self) -> impl Iterator<Item = (Vec<&str>, u64)> {
        let timed = self
            .chains
            .iter()
            .enumerate()
            .filter(|(_, chain)| chain.t_states > 0);
        timed.map(|(number, chain)| (self.names(number), chain.t_states))
    }

    /// Outermost first.
    fn names(&self, chain: usize) -> Vec<&str> {
        let callers = std::iter::successors(Some(chain), |&chain| {
            (chain != TOP).then(|| self.chains[chain].caller)
        });
        let mut names: Vec<_> = callers
            .map(|chain| self.chains[chain].name.as_str())
            .collect();
        names.reverse();
        names
    }
}

//! The string heap against a model, in so little memory that garbage is collected all the time.

use proptest::collection::vec;
use proptest::prelude::*;

use super::setup::{BasicDisk, Programmer, System, one_seeded_case, text_of};

/// Where heap.asc finds its steps, ended by a zero.
const STEPS: u16 = 0x8000;
/// The elements of its array.
const STRINGS: usize = 12;
const LONGEST: usize = 60;
/// Shorter strings are kept in their variables.
const SHORTEST_IN_HEAP: usize = 3;

/// In the order of heap.asc's subroutines, from 1.
#[derive(Clone, Copy, Debug)]
enum Operation {
    Fill = 1,
    Join,
    Cut,
    Swap,
    Function,
    Remember,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    operation: Operation,
    target: usize,
    source: usize,
    number: usize,
}

impl Step {
    fn bytes(self) -> [u8; 4] {
        let fields = [
            self.operation as usize,
            self.target,
            self.source,
            self.number,
        ];
        fields.map(|field| field as u8)
    }
}

fn step() -> impl Strategy<Value = Step> {
    use Operation::*;
    let operation = prop::sample::select(&[Fill, Fill, Join, Cut, Swap, Function, Remember][..]);
    let number = prop_oneof![0..5_usize, 0..LONGEST];
    (operation, 0..STRINGS, 0..STRINGS, number).prop_map(|(operation, target, source, number)| {
        Step {
            operation,
            target,
            source,
            number,
        }
    })
}

#[derive(Default)]
struct Model {
    array: [String; STRINGS],
    /// The simple variable that is also the function's parameter.
    remembered: String,
}

impl Model {
    fn take(&mut self, step: Step) {
        let source = self.array[step.source].clone();
        let target = &mut self.array[step.target];
        let first = |text: String| text.chars().take(LONGEST).collect();
        match step.operation {
            Operation::Fill => {
                let letter = char::from(b'A' + step.source as u8);
                *target = letter.to_string().repeat(step.number);
            }
            Operation::Join => *target = first(format!("{source}{target}")),
            Operation::Cut => *target = source.chars().skip(step.number).collect(),
            Operation::Swap => self.array.swap(step.target, step.source),
            Operation::Function => *target = first(format!("<{source}>")),
            Operation::Remember => self.remembered = std::mem::take(target),
        }
    }

    fn heap_bytes(&self) -> usize {
        let strings = self.array.iter().chain([&self.remembered]);
        let lengths = strings.map(String::len);
        lengths.filter(|&length| length >= SHORTEST_IN_HEAP).sum()
    }
}

proptest! {
    #![proptest_config(one_seeded_case())]

    #[test]
    fn strings_survive_collection_and_no_byte_is_lost(steps in vec(step(), 1000)) {
        let disk = BasicDisk::new(System::Free);
        let mut einstein = disk.load(&text_of("heap.asc"));
        let bytes: Vec<_> = steps.iter().flat_map(|step| step.bytes()).chain([0]).collect();
        einstein.poke(STEPS, &bytes);
        let printed = einstein.run_to_printer();

        let mut lines = printed.lines();
        let mut model = Model::default();
        for &step in &steps {
            model.take(step);
            let expected = format!("{}/{}", model.array[step.target], model.remembered);
            prop_assert_eq!(lines.next(), Some(&*expected), "{:?}", step);
        }
        let rest: Vec<_> = lines.collect();
        prop_assert_eq!(rest, [model.array.concat(), format!(" {}", model.heap_bytes())]);
    }
}

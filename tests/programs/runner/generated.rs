//! A generated Mini program does the same thing however the machine is set up, and wherever its
//! variables live.

mod differential;

use stackbook_source::Language;

use crate::generator::Program;
use crate::harness::{Harness, Setup};

/// Set `GENERATED_PROGRAMS` to try more.
const USUAL_COUNT: u64 = 60;

#[test]
fn generated_mini_programs_agree() {
    let count = std::env::var("GENERATED_PROGRAMS").ok().and_then(|count| count.parse().ok());
    let count = count.unwrap_or(USUAL_COUNT);
    let mut finished = 0;
    for seed in 0..count {
        let program = Program::generate(seed);
        let text = program.text();
        let expected = Harness::new(Language::Mini, Setup::DEFAULT).run(&text);
        match &expected.result {
            Ok(_) => finished += 1,
            Err(failure) => {
                assert_eq!(expected.ending(), "Overflow", "{}\n{text}", failure.report.message)
            }
        }
        let on_heap = program.with_variables_on_the_heap();
        let setups = Setup::all().filter(|setup| setup.layout.has_stack());
        for (setup, text) in setups.map(|setup| (setup, &text)).chain([(Setup::DEFAULT, &on_heap)])
        {
            let outcome = Harness::new(Language::Mini, setup).run(text);
            assert_eq!(
                (&outcome.printed, outcome.ending()),
                (&expected.printed, expected.ending()),
                "seed {seed}, {setup}:\n{text}"
            );
            if setup.counts_like(Setup::DEFAULT) && *text != on_heap {
                assert_eq!(
                    (outcome.ticks, outcome.memory),
                    (expected.ticks, expected.memory),
                    "seed {seed}, {setup}:\n{text}"
                );
            }
        }
    }
    assert!(finished * 10 >= count * 9, "only {finished} programs ran to their end");
}

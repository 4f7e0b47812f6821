//! Plays examples/guess from Rust: `cargo run --example library`.

use tatung_einstein::{Einstein, Error};

fn main() -> Result<(), Error> {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/guess/GUESS.COM");
    let mut einstein = Einstein::boot(program)?;
    einstein.wait_for_text("Your guess?")?;

    let mut digits = 0..10;
    while !digits.is_empty() {
        let guess = (digits.start + digits.end) / 2;
        einstein.type_when_ready(&guess.to_string())?;
        einstein.run_script(&format!(
            r#"expect regex "{guess} is (too low|too high|right)""#
        ))?;
        let screen = einstein.screen();
        digits = match () {
            () if screen.contains(&format!("{guess} is too low")) => guess + 1..digits.end,
            () if screen.contains(&format!("{guess} is too high")) => digits.start..guess,
            () => 0..0,
        };
    }
    println!("{}", einstein.screen().to_string().trim_end());
    Ok(())
}

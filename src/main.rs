//! The `einstein` command.

fn main() {}

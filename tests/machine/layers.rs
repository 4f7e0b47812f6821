//! The architecture: src/lib.rs lists the folders, and each may use only those above it.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::project_file;

/// The first folder that may touch a file, a thread or the wall clock.
const HOST: &str = "host";

fn layers() -> Vec<String> {
    let lib = fs::read_to_string(project_file("src/lib.rs")).unwrap();
    let modules = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    let names = modules.captures_iter(&lib).map(|name| name[1].to_owned());
    names.collect()
}

/// The text of each file of a layer, without its tests and comments.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let mut pending = vec![project_file("src").join(layer)];
    pending.push(pending[0].with_extension("rs"));
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.file_stem() == Some("tests".as_ref()) {
            continue;
        } else if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.is_file() {
            found.push((path.clone(), code_of(&path)));
        }
    }
    assert!(!found.is_empty(), "{layer} has no source");
    found
}

fn code_of(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().take_while(|line| *line != "mod tests {");
    let code = code.filter(|line| !line.trim_start().starts_with("//"));
    code.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let (layers, path) = (layers(), Regex::new(r"\bcrate::(\{|\w+)").unwrap());
    for (level, layer) in layers.iter().enumerate() {
        for (file, code) in sources(layer) {
            for used in path.captures_iter(&code) {
                let is_above = layers[..=level].iter().any(|name| *name == used[1]);
                assert!(is_above, "{} uses {}", file.display(), &used[0]);
            }
        }
    }
}

#[test]
fn nothing_above_the_host_touches_a_file_a_thread_or_the_wall_clock() {
    let outside = Regex::new(
        r"std::(\{[^}]*)?\b(fs|thread|net|process|env)\b|\b(Instant|SystemTime|e?print(ln)?!)|\.(is_dir|exists|canonicalize|read_dir)\(",
    )
    .unwrap();
    let layers = layers();
    let host = layers.iter().position(|layer| layer == HOST).unwrap();
    for (file, code) in layers[..host].iter().flat_map(|layer| sources(layer)) {
        let found = outside.find(&code).map(|found| found.as_str());
        assert_eq!(found, None, "in {}", file.display());
    }
}

//! The commands about a disk's programs.

use anyhow::{Result, bail};
use serde_json::json;

use super::select::{OtherUsers, select};
use super::{Image, print};
use crate::disk::fs::FileName;
use crate::guest::boot::BootDisk;
use crate::guest::launch::Language;
use crate::guest::{Catalogue, basic};
use crate::host::media::{self, InFile};

pub fn list(image: &Image, json: bool) -> Result<()> {
    let own = image.load()?.disk;
    let disk = BootDisk::new(&own, [], true, None)
        .in_file(&image.path)?
        .disk;
    let Catalogue {
        programs,
        obvious,
        starts_itself,
    } = Catalogue::of(&disk, &image.path);
    if !json {
        let line = |&name: &FileName| {
            format!(
                "{name}{}\n",
                if obvious == Some(name) {
                    "  (started by --autostart)"
                } else {
                    ""
                }
            )
        };
        let note = if starts_itself {
            "The disk starts a program by itself.\n"
        } else {
            ""
        };
        return print(programs.iter().map(line).collect::<String>() + note);
    }
    let describe = |name: &FileName| json!({ "name": name.to_string(), "type": Language::of(*name).map(Language::file_type) });
    let listing = json!({
        "programs": programs.iter().map(describe).collect::<Vec<_>>(),
        "start": obvious.map(|name| name.to_string()),
        "starts_itself": starts_itself,
    });
    print(format!("{listing:#}\n"))
}

pub fn listing(image: &Image, name: Option<&str>) -> Result<()> {
    let Some(name) = name else {
        let file = media::read_file(&image.path).in_file(&image.path)?;
        return print(basic::list(&file).in_file(&image.path)?);
    };
    let pattern = if name.contains('.') {
        name.to_owned()
    } else {
        format!("{name}.XBS")
    };
    let files = image.file_system(image.load()?.disk);
    let [file] = &select(image, &files, &pattern, OtherUsers::IfUnambiguous)?[..] else {
        bail!(
            "{}: {pattern:?} matches several files, and a listing is of one",
            image.name()
        );
    };
    let (contents, name) = (files.read(file), file.full_name());
    match basic::list(&contents.bytes) {
        _ if contents.damaged => bail!("{}: part of {name} is damaged or missing", image.name()),
        Ok(listing) => print(listing),
        Err(error) => bail!("{}: {name}: {error}", image.name()),
    }
}

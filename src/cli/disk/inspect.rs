//! The commands that describe a disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::{Image, print};
use crate::disk::fs::{File, FileSystem};
use crate::disk::system::{self, System};
use crate::disk::{Disk, Sector, Track};
use crate::frontend::console::say;
use crate::host::media::{self, InFile};
use crate::text::Printable;

fn print_lines(lines: impl IntoIterator<Item = String>) -> Result<()> {
    print(
        lines
            .into_iter()
            .map(|line| line + "\n")
            .collect::<String>(),
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Bytes from a disk as text that is safe to print.
fn escaped(bytes: &[u8]) -> String {
    let spell = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    bytes.iter().map(spell).collect()
}

pub fn list(image: &Image, json: bool) -> Result<()> {
    let disk = image.load()?.disk;
    let format = image.format_of(&disk);
    let file_system = FileSystem::new(disk, format);
    if !file_system.has_directory() {
        say(format_args!(
            "{}: its directory is damaged, or it is not a DOS disk",
            image.name()
        ));
    }
    let files = file_system.files();
    if !json {
        return print_lines(files.iter().map(file_line).chain([summary(&file_system)]));
    }
    let describe = |file: &File| {
        json!({
            "name": file.name.to_string(),
            "size": file.size,
            "user": file.user,
            "locked": file.locked,
            "hidden": file.hidden,
        })
    };
    let listing = json!({
        "format": format.to_string(),
        "free": file_system.free_space(),
        "files": files.iter().map(describe).collect::<Vec<_>>(),
    });
    print(format!("{listing:#}\n"))
}

fn file_line(file: &File) -> String {
    let user = format!("user {}", file.user);
    let notes = [
        (file.locked, "locked"),
        (file.hidden, "hidden"),
        (file.user != 0, &user),
    ];
    let notes: Vec<_> = notes
        .iter()
        .filter(|note| note.0)
        .map(|note| note.1)
        .collect();
    format!("{:<12} {:>7}  {}", file.name, file.size, notes.join(", "))
        .trim_end()
        .to_owned()
}

fn summary(file_system: &FileSystem) -> String {
    format!(
        "{}, {} KiB free",
        counted(file_system.files().len(), "file"),
        file_system.free_space() / 1024
    )
}

pub fn autorun(image: &Image) -> Result<()> {
    let command = system::autorun(&image.load()?.disk).in_file(&image.path)?;
    print_lines((!command.is_empty()).then(|| escaped(&command)))
}

pub fn check(image: &Image) -> Result<ExitCode> {
    let file_system = image.file_system(image.load()?.disk);
    let problems = file_system.check();
    // A missing track is reported without the files on it.
    let damaged: Vec<_> = (file_system.damaged_files().iter())
        .map(|file| file.full_name().to_string())
        .collect();
    let damaged = (!damaged.is_empty()).then(|| format!("damaged files: {}", damaged.join(" ")));
    let verdict = match problems.len() {
        0 => "no problems".to_owned(),
        count => counted(count, "problem"),
    };
    print_lines(
        problems
            .iter()
            .map(ToString::to_string)
            .chain(damaged)
            .chain([format!("{}: {verdict}", image.name())]),
    )?;
    Ok(if problems.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

pub fn info(image: &Image, with_tracks: bool) -> Result<()> {
    let loaded = image.load()?;
    let disk = &loaded.disk;
    let file_system = image.file_system(disk.clone());
    let system = match system::identify(disk) {
        System::None => "none".to_owned(),
        System::Dos(name) => name,
        System::Other => "not a DOS".to_owned(),
    };
    let rows = [
        ("image", loaded.kind.to_string()),
        ("made by", escaped(loaded.creator.trim_ascii())),
        (
            "tracks",
            format!(
                "{} on {}{}",
                disk.cylinders(),
                counted(disk.sides().into(), "side"),
                if loaded.double_stepped {
                    ", on every other track of the image"
                } else {
                    ""
                }
            ),
        ),
        ("format", image.format_of(disk).to_string()),
        ("system", system),
        (
            "autorun",
            escaped(&system::autorun(disk).unwrap_or_default()),
        ),
        (
            "contents",
            if file_system.has_directory() {
                summary(&file_system)
            } else {
                "no directory".to_owned()
            },
        ),
        ("unusual", oddities(disk)),
    ];
    let rows = rows.iter().filter(|(_, value)| !value.is_empty());
    print_lines(rows.map(|(label, value)| format!("{label:<9} {value}")))?;
    let (set, _) = media::disk_set(&image.path)?;
    if set.len() > 1 {
        let line = |(number, path): (usize, &PathBuf)| {
            format!("disk {number:<4} {}", Printable::path(path))
        };
        print_lines((1..).zip(&set).map(line))?;
    }
    if with_tracks {
        print_lines(
            disk.tracks()
                .map(|(cylinder, side, track)| track_line(cylinder, side, track)),
        )?;
    }
    Ok(())
}

/// How a sector differs from what the Einstein's formatter writes.
fn sector_oddities(cylinder: u8, sector: &Sector) -> impl Iterator<Item = &'static str> {
    let data = sector.data.as_ref();
    [
        (sector.id.track != cylinder, "wrong track number"),
        (sector.id.data_length() != 512, "odd size"),
        (!sector.id_crc_ok, "bad ID CRC"),
        (data.is_none(), "no data"),
        (data.is_some_and(|data| !data.crc_ok), "bad CRC"),
        (data.is_some_and(|data| data.deleted), "deleted mark"),
        (data.is_some_and(|data| data.is_weak()), "weak data"),
    ]
    .into_iter()
    .filter_map(|(applies, name)| applies.then_some(name))
}

fn oddities(disk: &Disk) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for (cylinder, _, track) in disk.tracks() {
        let sectors = track.sectors().iter();
        let found = sectors
            .flat_map(|sector| sector_oddities(cylinder, sector))
            .map(|name| ("sector", name));
        for oddity in found.chain(
            track
                .sectors()
                .is_empty()
                .then_some(("track", "no sectors")),
        ) {
            *counts.entry(oddity).or_default() += 1;
        }
    }
    let phrase = |((noun, name), count)| format!("{name}: {}", counted(count, noun));
    counts
        .into_iter()
        .map(phrase)
        .collect::<Vec<_>>()
        .join("; ")
}

fn track_line(cylinder: u8, side: u8, track: &Track) -> String {
    let describe = |sector: &Sector| {
        let oddities: Vec<_> = sector_oddities(cylinder, sector).collect();
        if oddities.is_empty() {
            format!(" {}", sector.id.sector)
        } else {
            format!(" {} ({})", sector.id.sector, oddities.join(", "))
        }
    };
    format!(
        "track {cylinder} side {side}:{}",
        track.sectors().iter().map(describe).collect::<String>()
    )
}

//! Carrying on from what an earlier run saved of a disk that has no image of its own.

use std::path::Path;

use super::error::{InFile, News};
use super::{MediaError, MediaOptions, Medium, Notice};
use crate::disk::fs::{FileName, FileSystem};
use crate::disk::{Disk, Format, system};
use crate::host::files;
use crate::session::Backing;

impl Medium {
    /// Becomes the last such image if the options ask for that, and otherwise only mentions it.
    pub(super) fn carry_on(mut self, options: MediaOptions) -> Result<Self, MediaError> {
        self.backing.is_imageless = true;
        let is_of_interest = options.carry_on || self.backing.keeps_writes();
        let Some(path) = is_of_interest
            .then(|| self.backing.new_files.latest())
            .flatten()
        else {
            return Ok(self);
        };
        if !options.carry_on {
            self.notices
                .push(Notice::new(self.backing.origin(), News::SavedEarlier(path)));
            return Ok(self);
        }
        let earlier = Self::open(
            &path,
            MediaOptions {
                carry_on: false,
                ..options
            },
        )?;
        let (disk, replaces_a_file) = match self.sources.is_empty() {
            true => (earlier.disk, false),
            false => self.brought_up_to_date(earlier.disk, &path)?,
        };
        (self.backing.saved, self.disk) = (disk.clone(), disk);
        self.write_protected = earlier.write_protected;
        // The guest may have written what was replaced, so that image is left as it is.
        if !replaces_a_file {
            self.backing.destination = earlier.backing.destination;
        }
        self.notices.extend(earlier.notices);
        self.notices
            .push(Notice::new(self.backing.origin(), News::CarriedOn(path)));
        Ok(self)
    }

    /// The earlier disk, with a .COM program as it is now and the host's files that are newer than
    /// it; and whether any but that program has taken the place of another.
    fn brought_up_to_date(&self, earlier: Disk, image: &Path) -> Result<(Disk, bool), MediaError> {
        let file_system = |disk: Disk| {
            let format = Format::of(&disk);
            FileSystem::new(disk, format)
        };
        let (fresh, mut kept) = (file_system(self.disk.clone()), file_system(earlier));
        let contents =
            |files: &FileSystem, name: FileName| Some(files.read(&files.file(name)?).bytes);
        let mut replaces_a_file = false;
        for (name, source) in &self.sources {
            let (new, old) = (contents(&fresh, *name), contents(&kept, *name));
            let is_built = self.program == Some(*name) && name.is_program();
            let is_newer = is_built || files::modified(source) > files::modified(image);
            if new != old && (is_newer || old.is_none()) {
                replaces_a_file |= old.is_some() && !is_built;
                kept.write(*name, &new.unwrap_or_default()).in_file(image)?;
            }
        }
        let mut disk = kept.into_disk();
        let command = system::autorun(&self.disk).unwrap_or_default();
        system::set_autorun(&mut disk, &String::from_utf8_lossy(&command)).in_file(image)?;
        Ok((disk, replaces_a_file))
    }
}

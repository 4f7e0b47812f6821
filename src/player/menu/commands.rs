//! What the menu's items do.

use super::{By, Command, Page, Purpose};
use crate::guest::Launch;
use crate::guest::typing::Chord;
use crate::machine::Key;
use crate::player::actions::Outcome;
use crate::player::keys::{Action, KeyMap, Target};
use crate::player::{Dialog, Firmware, Host, Player, Preference};
use crate::run::Runner;

impl Purpose {
    pub fn title(self) -> String {
        match self {
            Self::Open => "Open a disk, program or state".into(),
            Self::Insert(drive) => format!("A disk for drive {drive}"),
            Self::Firmware => "Choose a ROM".into(),
        }
    }
}

impl Player {
    pub(super) fn obey(
        &mut self,
        command: Command,
        by: By,
        runner: &mut Runner,
        host: &mut dyn Host,
    ) {
        match command {
            Command::Do(action) => {
                let is_setting = matches!(
                    action,
                    Action::KeyMode | Action::JoystickKeys | Action::Pixels | Action::Mute
                );
                self.menu.take_if(|_| by == By::Letter || !is_setting);
                self.perform(action, runner, host);
                self.refresh(runner, host);
            }
            Command::Go(page) => self.go_to(page, runner, host),
            Command::ChooseFile(purpose) => self.choose_file(purpose, by, runner, host),
            Command::UseFile(purpose, path) => {
                self.finish(runner, host, |player, runner, host| match purpose {
                    Purpose::Open => player.open(&path, runner, host),
                    Purpose::Insert(drive) => player.insert(drive, &path, runner),
                    Purpose::Firmware => player.fit_firmware(Firmware::File(path), runner, host),
                })
            }
            Command::Start(launch) => self.finish(runner, host, |player, runner, host| {
                let message = player.start(launch, runner)?;
                if launch != Launch::Basic {
                    player.remember_start(Some(launch), host);
                }
                Ok(message)
            }),
            Command::ForgetStart => {
                self.remember_start(None, host);
                self.lay_out(None, runner, host);
            }
            Command::Eject(drive) => {
                runner.session.eject(drive);
                self.refresh(runner, host);
            }
            Command::BlankDisk(drive) => {
                let inserted = host
                    .files()
                    .make_blank_disk()
                    .and_then(|path| self.insert(drive, &path, runner));
                self.report(inserted, host);
                self.refresh(runner, host);
            }
            Command::Save(slot) => self.finish(runner, host, |player, runner, host| {
                player.save_slot(slot, runner, host)
            }),
            Command::Load(slot) => self.finish(runner, host, |player, runner, host| {
                player.load_slot(slot, runner, host)
            }),
            Command::Fit(firmware) => self.finish(runner, host, |player, runner, host| {
                player.fit_firmware(firmware, runner, host)
            }),
            Command::Press(key) => {
                self.press(key);
                self.refresh(runner, host);
            }
            Command::Answer(target) => self.answer(Some(target), runner, host),
            Command::Unmap(key) => {
                self.change_map(host, |map| drop(map.remove(&key)));
                self.refresh(runner, host);
            }
            Command::SwitchScope => {
                self.menu
                    .iter_mut()
                    .for_each(|menu| menu.maps_all_games ^= true);
                self.refresh(runner, host);
            }
        }
    }

    /// Takes the answer to the question on the page, or skips it, and goes on to the next.
    pub(super) fn answer(&mut self, target: Option<Target>, runner: &Runner, host: &mut dyn Host) {
        let Some(&Page::Target(question)) = self.menu.as_ref().map(|menu| &menu.page) else {
            return;
        };
        if let Some(target) = target {
            self.change_map(host, |map| {
                map.extend(question.keys().into_iter().map(|key| (key, target.clone())))
            });
        }
        match question.next() {
            Some(next) => self.go_to(Page::Target(next), runner, host),
            None if question.is_part_of_a_round() => {
                self.menu = None;
                self.flash("The cursor keys move, and Tab fires");
            }
            None => self.go_back(runner, host),
        }
    }

    /// Does something after which the user wants the machine again. If it fails, the menu stays.
    fn finish(
        &mut self,
        runner: &mut Runner,
        host: &mut dyn Host,
        work: impl FnOnce(&mut Self, &mut Runner, &mut dyn Host) -> Outcome,
    ) {
        let menu = self.menu.take();
        let outcome = work(self, runner, host);
        if outcome.is_err() {
            self.menu = menu;
        }
        self.report(outcome, host);
    }

    fn refresh(&mut self, runner: &Runner, host: &mut dyn Host) {
        self.lay_out(
            self.menu.as_ref().map(|menu| menu.sheet.selected),
            runner,
            host,
        );
    }

    fn choose_file(&mut self, purpose: Purpose, by: By, runner: &mut Runner, host: &mut dyn Host) {
        let folder = super::pages::starting_folder(host.files());
        // A gamepad cannot work the system's dialog.
        let answer = match by {
            By::Gamepad => Dialog::Missing,
            _ => host.choose_file(&purpose.title(), &folder),
        };
        match answer {
            Dialog::Chosen(path) => self.obey(Command::UseFile(purpose, path), by, runner, host),
            Dialog::Cancelled => {}
            Dialog::Missing => self.go_to(Page::Folder(purpose, folder), runner, host),
        }
    }

    /// A modifier waits for the key that it is to go with.
    fn press(&mut self, key: Key) {
        let Some(menu) = &mut self.menu else { return };
        match menu.latched.iter().position(|&latched| latched == key) {
            Some(place) => drop(menu.latched.remove(place)),
            None => menu.latched.push(key),
        }
        if !key.is_modifier() {
            self.keyboard
                .click(Chord(std::mem::take(&mut menu.latched)));
            self.menu = None;
        }
    }

    fn remember_start(&mut self, launch: Option<Launch>, host: &mut dyn Host) {
        self.game.start = launch;
        self.remember(Preference::Game(self.game.clone()), host);
    }

    fn change_map(&mut self, host: &mut dyn Host, change: impl FnOnce(&mut KeyMap)) {
        let preference = if self.menu.as_ref().is_some_and(|menu| menu.maps_all_games) {
            change(&mut self.options.map);
            Preference::Map(self.options.map.clone())
        } else {
            change(&mut self.game.map);
            Preference::Game(self.game.clone())
        };
        self.apply_maps();
        self.remember(preference, host);
    }
}

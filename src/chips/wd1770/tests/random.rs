//! Random port traffic on random disks.

use proptest::prelude::*;

use super::*;
use crate::disk::{Disk, image};

const REGISTERS: [Register; 4] = [
    Register::StatusCommand,
    Register::Track,
    Register::Sector,
    Register::Data,
];

#[derive(Clone, Debug)]
enum Action {
    Wait(u64),
    Read(Register),
    Write(Register, u8),
    /// Answers requests for a while, with bytes that Write Track takes as orders among them.
    Feed(Vec<u8>),
    Select(bool, u8),
    ChangeDisk,
    Reset,
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let register = || prop::sample::select(&REGISTERS[..]);
    let order = prop::sample::select(vec![
        &[0xF5, 0xF5, 0xF5, 0xFE][..],
        &[0xF5, 0xF5, 0xF5, 0xFB],
        &[0xF7],
        &[0],
        &[1],
        &[3],
    ]);
    let action = prop_oneof![
        4 => (0..3 * BYTE).prop_map(Action::Wait),
        6 => (0..3 * TURN).prop_map(Action::Wait),
        2 => register().prop_map(Action::Read),
        3 => (register(), 0..4u8).prop_map(|(register, value)| Action::Write(register, value)),
        8 => any::<u8>().prop_map(|command| Action::Write(Register::StatusCommand, command)),
        4 => prop::collection::vec(order, 1..20).prop_map(|orders| Action::Feed(orders.concat())),
        2 => (prop::bool::weighted(0.8), 0..2u8).prop_map(|(selected, side)| Action::Select(selected, side)),
        1 => prop_oneof![Just(Action::ChangeDisk), Just(Action::Reset)],
    ];
    prop::collection::vec(action, 0..60)
}

fn perform(rig: &mut Rig, action: &Action, spare: &mut Option<Disk>) {
    rig.catch_up();
    match action {
        Action::Wait(time) => rig.now += time,
        Action::Read(register) => drop(rig.read(*register)),
        Action::Write(register, value) => rig.write(*register, *value),
        Action::Feed(bytes) => {
            for &byte in bytes.iter().cycle().take(9000) {
                rig.now += BYTE;
                rig.write(Register::Data, byte);
            }
        }
        Action::Select(selected, side) => (rig.selected, rig.side) = (*selected, *side),
        Action::ChangeDisk => match spare.take() {
            Some(disk) => rig.drive.insert(disk, false),
            None => *spare = rig.drive.eject(),
        },
        Action::Reset => rig.chip.reset(),
    }
    rig.catch_up();
}

fn through_cbor<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    ciborium::from_reader(&bytes[..]).unwrap()
}

fn ids(disk: &Disk) -> Vec<Vec<crate::disk::Id>> {
    disk.tracks()
        .map(|(.., track)| track.sectors().iter().map(|sector| sector.id).collect())
        .collect()
}

proptest! {
    #![proptest_config(fixtures::seeded(64))]

    #[test]
    fn any_traffic_leaves_a_valid_chip_and_a_disk_that_can_be_saved(
        tracks in fixtures::odd_tracks(),
        actions in actions(),
    ) {
        let original = fixtures::extended(2, &tracks);
        let (mut rig, mut spare) = (Rig::with_image(&original), None);
        for action in &actions {
            perform(&mut rig, action, &mut spare);
            prop_assert_eq!(rig.chip.validate(TStates(rig.now)), Ok(()));
            prop_assert_eq!(rig.drive.validate(), Ok(()));
            prop_assert_eq!(&through_cbor(&rig.chip), &rig.chip);
        }
        prop_assert_eq!(&through_cbor(&rig.drive), &rig.drive);
        let disk = rig.drive.eject().or(spare).unwrap();
        let reloaded = fixtures::load(&image::update(&original, &disk).unwrap());
        prop_assert_eq!(ids(&reloaded), ids(&disk));
    }

    #[test]
    fn the_status_holds_as_promised_and_watching_it_changes_nothing(
        tracks in fixtures::odd_tracks(),
        actions in actions(),
    ) {
        let (mut rig, mut spare) = (Rig::with_image(&fixtures::extended(2, &tracks)), None);
        for action in &actions {
            let mut watched = rig.clone();
            perform(&mut rig, action, &mut spare);
            if !matches!(action, Action::Wait(_)) {
                continue;
            }
            while watched.now < rig.now {
                let status = watched.status();
                let (before, until) = (watched.chip.clone(), watched.steady_until().min(rig.now));
                prop_assert_eq!(watched.status_at(until - 1), status);
                prop_assert_eq!(&watched.chip, &before);
                watched.status_at(until);
            }
            prop_assert_eq!(&watched, &rig);
        }
    }
}

#[test]
fn impossible_timers_are_refused() {
    let mut rig = Rig::new();
    rig.command(SEEK);
    let now = TStates(rig.now);
    let broken = [
        Wd1770 {
            index_edge: TStates::NEVER,
            ..rig.chip.clone()
        },
        Wd1770 {
            index_edge: TStates(5),
            ..rig.chip.clone()
        },
        Wd1770 {
            index_edge: TStates(9 * TURN),
            ..rig.chip.clone()
        },
        Wd1770 {
            due: TStates(1 << 60),
            ..rig.chip.clone()
        },
        Wd1770 {
            due: TStates::NEVER,
            ..rig.chip.clone()
        },
    ];
    assert_eq!(rig.chip.validate(now), Ok(()));
    assert!(broken.iter().all(|chip| chip.validate(now).is_err()));
}

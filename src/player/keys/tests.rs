use super::*;

const GAME: Guest = Guest {
    read_keyboard: true,
    at_prompt: false,
    loading: false,
};
const PROMPT: Guest = Guest {
    at_prompt: true,
    ..GAME
};
const BUSY: Guest = Guest {
    read_keyboard: false,
    ..GAME
};
const SHIFT: HostKey = HostKey::LeftShift;

/// A keyboard, and the Einstein's keys as a guest would find them.
#[derive(Default)]
struct Hands {
    keyboard: Keyboard,
    down: Vec<Key>,
}

impl Hands {
    fn press(&mut self, name: char, typed: char) -> &mut Self {
        self.keyboard.down(HostKey::Typing(name), Some(typed));
        self
    }

    fn lift(&mut self, name: char) -> &mut Self {
        self.keyboard.up(HostKey::Typing(name));
        self
    }

    fn hold(&mut self, key: HostKey) -> &mut Self {
        self.keyboard.down(key, None);
        self
    }

    fn let_go(&mut self, key: HostKey) -> &mut Self {
        self.keyboard.up(key);
        self
    }

    /// What is down in each of so many frames.
    fn frames(&mut self, count: usize, guest: Guest) -> Vec<String> {
        let frame = |_| {
            self.keyboard.next_turn();
            for (key, down) in self.keyboard.next_frame(guest) {
                self.down.retain(|&other| other != key);
                self.down.extend(down.then_some(key));
            }
            self.down
                .sort_by_key(|key| (!key.is_modifier(), key.name()));
            self.down
                .iter()
                .map(|key| key.name())
                .collect::<Vec<_>>()
                .join("+")
        };
        (0..count).map(frame).collect()
    }

    /// Each different set of keys that the guest sees in a second, leaving out lone modifiers.
    fn seen(&mut self, guest: Guest) -> Vec<String> {
        let mut frames = self.frames(50, guest);
        frames.dedup();
        frames.retain(|keys| {
            keys.split('+')
                .any(|name| Key::named(name).is_some_and(|key| !key.is_modifier()))
        });
        frames
    }
}

#[test]
fn the_shortest_tap_lasts_three_frames_from_when_the_guest_looks() {
    let mut hands = Hands::default();
    assert_eq!(hands.press('a', 'a').lift('a').frames(10, BUSY), ["A"; 10]);
    assert_eq!(hands.frames(3, GAME), ["A", "A", ""]);
}

#[test]
fn a_game_gets_held_keys_together_at_once_and_repeats_do_not_disturb_them() {
    let mut hands = Hands::default();
    assert_eq!(
        hands.press('z', 'z').press(' ', ' ').frames(1, GAME),
        ["SPACE+Z"]
    );
    assert_eq!(
        hands.press('z', 'z').hold(SHIFT).frames(99, GAME),
        ["SHIFT+SPACE+Z"; 99]
    );
}

#[test]
fn a_prompt_gets_overlapping_keys_one_at_a_time() {
    let mut hands = Hands::default();
    hands
        .press('t', 't')
        .press('h', 'h')
        .lift('h')
        .press('h', 'h')
        .lift('t')
        .lift('h');
    assert_eq!(hands.seen(PROMPT), ["T", "H", "H"]);
}

#[test]
fn a_key_waits_for_the_prompt_to_come_back_after_enter() {
    let mut hands = Hands::default();
    hands
        .hold(HostKey::Enter)
        .let_go(HostKey::Enter)
        .frames(1, PROMPT);
    assert_eq!(hands.press('a', 'a').lift('a').seen(GAME), ["ENTER"]);
    assert_eq!(hands.seen(PROMPT), ["A"]);
}

#[test]
fn a_character_keeps_its_own_shift_whichever_is_released_first() {
    for guest in [GAME, PROMPT] {
        // On a US keyboard a colon is shifted and a minus is not; on the Einstein it is the reverse.
        for (name, typed, expected) in [
            (';', ':', ":"),
            ('8', '*', "SHIFT+:"),
            ('2', '@', "SHIFT+0"),
        ] {
            let mut hands = Hands::default();
            hands.hold(SHIFT).press(name, typed).let_go(SHIFT);
            assert_eq!(hands.seen(guest), [expected]);
            assert_eq!(hands.lift(name).frames(2, guest)[1], "");
        }
        assert_eq!(
            Hands::default().press('-', '-').frames(2, guest),
            ["SHIFT", "SHIFT+="]
        );
    }
}

#[test]
fn ctrl_outlasts_break_which_acts_on_release() {
    let mut hands = Hands::default();
    hands
        .hold(HostKey::LeftCtrl)
        .hold(HostKey::End)
        .let_go(HostKey::LeftCtrl)
        .frames(9, GAME);
    assert_eq!(hands.let_go(HostKey::End).frames(2, GAME), ["CTRL", ""]);
}

#[test]
fn alt_gr_is_not_ctrl() {
    let mut hands = Hands::default();
    assert_eq!(
        hands
            .hold(HostKey::LeftCtrl)
            .hold(HostKey::AltGr)
            .press('q', '@')
            .seen(GAME),
        ["SHIFT+0"]
    );
}

#[test]
fn losing_the_focus_lets_go_of_everything() {
    let mut hands = Hands::default();
    hands
        .hold(SHIFT)
        .hold(HostKey::Left)
        .press('a', 'A')
        .frames(9, GAME);
    hands.keyboard.release_all();
    assert_eq!(hands.frames(2, GAME)[1], "");
}

#[test]
fn by_position_the_keyboard_reaches_every_key_of_the_einstein() {
    let typing = "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./ "
        .chars()
        .map(HostKey::Typing);
    let others = [
        HostKey::Escape,
        HostKey::Backspace,
        HostKey::End,
        HostKey::Down,
        HostKey::Right,
        HostKey::CapsLock,
    ];
    // Enter goes first, since Alt+Enter is full screen.
    let modifiers = [HostKey::Enter, SHIFT, HostKey::LeftCtrl, HostKey::Alt].into_iter();
    let mut hands = Hands {
        keyboard: Keyboard::new(KeyMode::Position, JoystickKeys::None),
        down: Vec::new(),
    };
    for key in modifiers
        .chain(typing)
        .chain((1..=8).map(HostKey::Function))
        .chain(others)
    {
        assert_eq!(hands.keyboard.down(key, None), None);
    }
    hands.frames(2, GAME);
    hands.down.sort();
    assert_eq!(hands.down, Key::all().collect::<Vec<_>>());
}

#[test]
fn the_guest_sees_none_of_a_key_that_the_menu_took() {
    let mut hands = Hands::default();
    assert!(hands.keyboard.withhold(HostKey::Typing('r')));
    assert_eq!(
        hands.press('r', 'r').lift('r').press('a', 'a').seen(GAME),
        ["A"]
    );
}

#[test]
fn a_mapped_key_is_its_target_and_nothing_else() {
    let mut hands = Hands::default();
    let map = [
        ("Left", "z"),
        ("é", "LEFT"),
        ("F9", "GRAPH"),
        ("W", "joystick 2 up"),
    ];
    hands.keyboard.map = map
        .map(|(key, target)| (key.parse().unwrap(), target.parse().unwrap()))
        .into();
    assert_eq!(
        hands.hold(HostKey::Left).let_go(HostKey::Left).seen(GAME),
        ["Z"]
    );
    hands
        .keyboard
        .tap(HostKey::Unnamed, Some('é'), Modifiers::default());
    assert_eq!(hands.seen(GAME), ["SHIFT+RIGHT"]);
    assert_eq!(hands.keyboard.down(HostKey::Function(9), None), None);
    assert_eq!(hands.press('w', 'w').frames(1, GAME), ["GRAPH"]);
    assert_eq!(
        hands.keyboard.joysticks().map(|stick| stick.y),
        [0x80, 0xFF]
    );
}

#[test]
fn a_terminals_repeats_hold_a_key_in_a_game_but_type_it_again_at_a_prompt() {
    for (guest, presses) in [(GAME, 1), (PROMPT, 5)] {
        let mut hands = Hands::default();
        let mut frames = Vec::new();
        for _ in 0..5 {
            hands
                .keyboard
                .tap(HostKey::Unnamed, Some('0'), Modifiers::default());
            frames.extend(hands.frames(2, guest));
        }
        frames.extend(hands.frames(50, guest));
        frames.dedup();
        assert_eq!(frames, ["0", ""].repeat(presses));
    }
}

#[test]
fn joystick_keys_move_the_sticks_and_do_not_type() {
    let mut hands = Hands {
        keyboard: Keyboard::new(KeyMode::Character, JoystickKeys::Both),
        down: Vec::new(),
    };
    hands
        .hold(HostKey::Left)
        .hold(HostKey::Tab)
        .hold(HostKey::Keypad(9))
        .let_go(HostKey::Keypad(9));
    let first = Joystick {
        x: 0x00,
        y: 0x80,
        fire: true,
    };
    assert_eq!(
        hands.keyboard.joysticks(),
        [
            first,
            Joystick {
                x: 0xFF,
                y: 0xFF,
                fire: false
            }
        ]
    );
    assert!(hands.seen(GAME).is_empty());
    assert_eq!(hands.keyboard.joysticks(), [first, Joystick::default()]);
}

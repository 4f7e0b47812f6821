//! The options that MAME knows, so that each can be honoured, or skipped together with its value.

/// An option that means something here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    RomPath,
    Bios,
    Floppy(usize),
    Rom,
    Quickload,
    Printer,
    Rs232,
    Bitbanger,
    Pipe,
    User,
    SecondsToRun,
    Bench,
    Speed,
    Video,
    Sound,
    AutobootCommand,
    AutobootDelay,
    WavWrite,
    State,
    SnapshotDirectory,
    Debugger,
    DebuggerPort,
}

/// What an option's name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Setting(Setting),
    Throttle(bool),
    Debug(bool),
    Autosave(bool),
    /// It asks for what happens anyway.
    Default,
    Help,
    Version,
    SkippedSwitch,
    SkippedSetting,
}

const SETTINGS: [(&str, Setting); 25] = [
    ("rompath rp biospath bp", Setting::RomPath),
    ("bios", Setting::Bios),
    ("flop1 floppydisk1 flop floppydisk", Setting::Floppy(0)),
    ("flop2 floppydisk2", Setting::Floppy(1)),
    ("flop3 floppydisk3", Setting::Floppy(2)),
    ("flop4 floppydisk4", Setting::Floppy(3)),
    ("rom romimage rom1 romimage1", Setting::Rom),
    ("quik quickload", Setting::Quickload),
    ("prin printout", Setting::Printer),
    ("rs232", Setting::Rs232),
    ("bitb bitbanger", Setting::Bitbanger),
    ("pipe", Setting::Pipe),
    ("user", Setting::User),
    ("str seconds_to_run", Setting::SecondsToRun),
    ("bench", Setting::Bench),
    ("speed", Setting::Speed),
    ("video", Setting::Video),
    ("sound", Setting::Sound),
    ("autoboot_command ab", Setting::AutobootCommand),
    ("autoboot_delay", Setting::AutobootDelay),
    ("state", Setting::State),
    ("wavwrite", Setting::WavWrite),
    ("snapshot_directory", Setting::SnapshotDirectory),
    ("debugger", Setting::Debugger),
    ("debugger_port", Setting::DebuggerPort),
];

/// Each may also have `no` in front.
const SKIPPED_SWITCHES: &str = "
    artcrop artwork_crop asxy afs autoframeskip autorol autoror autostretchxy
    background_input bgfx_debug burnin c centerh centerv cheat coin_lockout coinlock comm_framesync
    compressor confirm_quit console debuglog drc drc_log_native drc_log_uml drc_rwx drc_use_c dtd
    dual dual_lightgun exit_after_playback filter flipx flipy flt gl_forcepow2texture gl_glsl
    gl_notexturerect gl_pbo gl_vbo glfilter gun hlsl hlsl_enable http intoverscan ios joy
    joy_contradictory joystick joystick_contradictory ka keepaspect keymap lightgun log lolat
    lowlatency max maximize menu mouse mt multikey multikeyboard multimouse multithreading nat
    natural nvram_save offscreen_reload oslog plugins rc readconfig refreshspeed reload rewind rol
    ror rotate rs samples sdlvideofps sixaxis skip_gameinfo sleep snapbilinear srf steady steadykey
    switchres syncrefresh tb triplebuffer ues uesx uesy ui_active ui_mouse unevenstretch
    unevenstretchx unevenstretchy update_in_pause useallheads v verbose vs w waitvsync wc window
    writeconfig";

/// Each may also have a number on the end.
const SKIPPED_SETTINGS: &str = "
    ad artpath aspect attach_window audio_latency audiodriver autoboot_script aviwrite beam_dot_size
    beam_intensity_weight beam_width_max beam_width_min bgfx_avi_name bgfx_backend bgfx_lut
    bgfx_path bgfx_screen_chains bgfx_shadow_mask brightness centronics cheatpath
    coin_impulse comm_localhost comm_localport comm_remotehost comm_remoteport contrast
    crosshairpath ctrlr ctrlrpath debugger_font debugger_font_size debugger_host debugscript effect
    fallback_artwork flicker fontpath frameskip fs gamma gl_glsl_filter gl_lib glsl_shader_mame
    glsl_shader_screen hash hashpath hlslpath homepath http_port http_root inipath intscalex
    intscaley jdz joy_deadzone joy_saturation joymap joystick_deadzone joystick_map
    joystick_saturation joystick_threshold jsat keymap_file lang language languagepath
    lightgun_index mngwrite noplugin np numprocessors numscreens output override_artwork pa_api
    pa_latency pause_brightness pb playback plugin pluginspath prescale priority r ram ramsize rd
    rec record renderdriver resolution rewind_capacity rom2 samplepath samplerate scalemode
    screen screen_aspect script snapname snapsize snapview sp speaker_report sr statename
    swpath sx sy ui uifont uimodekey umk vd videodriver view vol volume watchdog wdog";
const SKIPPED_ENDINGS: [&str; 3] = ["_directory", "_device", "provider"];

/// What MAME means by `-name`, if anything.
pub fn meaning(name: &str) -> Option<Meaning> {
    let among = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    if let Some((_, setting)) = SETTINGS.iter().find(|(names, _)| among(names, name)) {
        return Some(Meaning::Setting(*setting));
    }
    let positive = name.strip_prefix("no").unwrap_or(name);
    let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    // A colon names a slot of a device, such as `i042:0` for the first drive's type.
    let takes_value = among(SKIPPED_SETTINGS, name)
        || among(SKIPPED_SETTINGS, unnumbered)
        || SKIPPED_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || name.contains(':');
    Some(match (name, positive) {
        ("window" | "w", _) => Meaning::Default,
        ("help" | "showusage", _) => Meaning::Help,
        ("version", _) => Meaning::Version,
        (_, "throttle") => Meaning::Throttle(name == positive),
        (_, "autosave") => Meaning::Autosave(name == positive),
        (_, "debug" | "d") => Meaning::Debug(name == positive),
        _ if among(SKIPPED_SWITCHES, positive) => Meaning::SkippedSwitch,
        _ if takes_value => Meaning::SkippedSetting,
        _ => return None,
    })
}

/// The names that are honoured, to suggest one for a misspelling.
pub fn honoured() -> impl Iterator<Item = &'static str> {
    let switches = ["window", "nothrottle", "debug", "autosave"];
    SETTINGS
        .iter()
        .flat_map(|(names, _)| names.split(' '))
        .chain(switches)
}

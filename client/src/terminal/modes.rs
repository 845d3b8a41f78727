//! Sets the terminal up for play, and puts it back however the program ends.

use std::io::{self, Write, stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
    KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style, terminal};

// These are statics because the panic hook needs them.
static IS_SET_UP: AtomicBool = AtomicBool::new(false);
static ASKS_FOR_RELEASES: AtomicBool = AtomicBool::new(false);

pub(super) fn set_up() -> io::Result<()> {
    static PANIC_HOOK: Once = Once::new();
    PANIC_HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let was_up = IS_SET_UP.load(Ordering::SeqCst);
            restore();
            report(panic);
            if was_up {
                // The panic may be another thread's, and the screen must not draw on over the shell.
                std::process::exit(101);
            }
        }));
    });
    // `NO_COLOR` picks a theme. Left to crossterm, it would turn colours into resets of bold and reverse.
    style::force_color_output(true);
    terminal::enable_raw_mode()?;
    IS_SET_UP.store(true, Ordering::SeqCst);
    execute!(stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableFocusChange)?;
    // The old Windows console has no bracketed paste.
    execute!(stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// Asks the terminal to report releases, or to stop. Text entry stops it, since dead keys and input methods
/// work best that way. A terminal that does not know the request ignores it; a query beforehand would prove
/// nothing, and can block for seconds.
pub(super) fn ask_for_releases(asks: bool) {
    const REPORT_TEXT: KeyboardEnhancementFlags = KeyboardEnhancementFlags::from_bits_retain(16);
    const FLAGS: KeyboardEnhancementFlags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
        .union(KeyboardEnhancementFlags::REPORT_EVENT_TYPES)
        .union(KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS)
        .union(KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES)
        .union(REPORT_TEXT);
    // Both requests fail on Windows, which reports releases unasked.
    match (ASKS_FOR_RELEASES.swap(asks, Ordering::SeqCst), asks) {
        (false, true) => _ = execute!(stdout(), PushKeyboardEnhancementFlags(FLAGS)),
        (true, false) => _ = execute!(stdout(), PopKeyboardEnhancementFlags),
        _ => {}
    }
}

/// Puts the terminal back. It ignores errors, since the terminal may be gone already.
pub(super) fn restore() {
    if IS_SET_UP.swap(false, Ordering::SeqCst) {
        ask_for_releases(false);
        let mut out = stdout();
        queue!(out, DisableBracketedPaste).ok();
        queue!(
            out,
            DisableFocusChange,
            style::ResetColor,
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        )
        .ok();
        out.flush().ok();
        terminal::disable_raw_mode().ok();
    }
}

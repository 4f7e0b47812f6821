//! The keywords and their tokens, as in `disks/basic/keywords.asm`.

/// In the order of their tokens, which is also the order in which they are tried.
pub(super) const FIRST_SERIES: &str = "\
    SPC(,STEP,TAB(,TO,THEN,+,-,^,*,/,MOD,AND,OR,XOR,>,=,<,\
    AUTO,CHAIN,CLEAR,CLOSE,CLS,CONT,CREATE,DATA,DEF,DEL,DIM,DOKE,DRIVE,ELSE,END,FOR,\
    GOSUB,GOTO,HOLD,IF,INPUT,LET,LIST,LOAD,MGE,MOS,NEW,NEXT,OFF,ON,OPEN,OUT,\
    POKE,POP,PRINT,READ,REM,RENUM,UNPLOT,RESTORE,RETURN,RUN,SAVE,PLOT,STOP,SWAP,VERIFY,WAIT,\
    FMT,APPEND,DIR,ERA,LOCK,REN,UNLOCK,MUSIC,CALL,IOM,NULL,PTR,SEP,SPEED,WIDTH,ZONE,\
    TI$,TEMPO,VOICE,PSG,ABS,ASC,ATN,CHR$,COS,DEEK,EVAL,EXP,HEX$,INP,INT,LEN,\
    LN,LOG,PEEK,POINT,POS,RND,SCRN$,SGN,SIN,SQR,STR$,TAN,VAL,LEFT$,MID$,RIGHT$,\
    ERR,ERL,EOF,FN,INCH,KBD,MUL$,NOT,PI,SIZE";

/// These follow [`EXTENDED`]. They are tried first, as ORIGIN starts with OR.
pub(super) const SECOND_SERIES: &str = "\
    DRAW,TCOL,GCOL,BCOL,SPRITE,MAG,SHAPE,ORIGIN,ELLIPSE,DOS,RAD(,DEG(,POLY,FILL,VPOKE,VPEEK(,\
    VDOKE,VDEEK(,BEEP,BIN$(,RST,KEY,ADC(,BTN(,PSW";

/// Outside quotes, every byte from here up is a token.
pub(super) const FIRST_TOKEN: u8 = 0x6F;
pub(super) const PRINT: u8 = 0xA2;
const DATA: u8 = 0x87;
const REM: u8 = 0xA4;
const EXTENDED: u8 = 0xFF;
const FIRST_EXTENDED: u8 = 0x80;
/// Added to the tokens of the second series that are functions.
const EXTENDED_FUNCTION: u8 = 0x40;

pub(super) struct Keyword {
    pub(super) name: &'static str,
    pub(super) token: Vec<u8>,
}

/// Every keyword, in the order in which they are tried.
pub(super) fn keywords() -> Vec<Keyword> {
    let second = SECOND_SERIES
        .split(',')
        .zip(FIRST_EXTENDED..)
        .map(|(name, token)| {
            let function = u8::from(name.ends_with('(')) * EXTENDED_FUNCTION;
            (name, vec![EXTENDED, token + function])
        });
    let first = FIRST_SERIES
        .split(',')
        .zip(FIRST_TOKEN..)
        .map(|(name, token)| (name, vec![token]));
    second
        .chain(first)
        .map(|(name, token)| Keyword { name, token })
        .collect()
}

/// Whether the rest of the line after this token is kept as it was typed.
pub(super) fn starts_plain_text(token: &[u8]) -> bool {
    matches!(token, [DATA | REM])
}

/// The bytes in a token that starts with `first`.
pub(super) fn token_length(first: u8) -> usize {
    if first == EXTENDED { 2 } else { 1 }
}

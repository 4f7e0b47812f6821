; The keyboard calls. The test presses the keys that each comment names.

        include "probe.inc"
        include "screen.inc"

KEY_FLAGS       equ 0FB3Eh
CTRL_BIT        equ 5
LAST_KEY        equ 0FB46h
PENDING_KEY     equ 0FBB2h
SCAN_RULES      equ ANY_BC | ANY_DE | ANY_HL | SHOW_Z

; Notes each key's code, until ESC.
CODES   macro NAME
        CASE NAME
        call note_codes
        endm

main:   CASE "9B with no key"
        POKE PENDING_KEY, "x"
        TRY 9Bh, SHOW_Z | SHOW_CY
        NOTE_RAM PENDING_KEY, 1
        CASE "B5 with no key"
        TRY 0B5h, SCAN_RULES
        CASE "9C takes a pending key"
        POKE PENDING_KEY, "p"
        xor a
        TRY 9Ch, SHOW_Z | SHOW_CY
        NOTE_RAM PENDING_KEY, 1

        CASE "B5 with a key"                            ; A
        call await_key
        xor a
        TRY 0B5h, SCAN_RULES
        NOTE_RAM LAST_KEY, 1
        CASE "9B with it"
        TRY 9Bh, SHOW_Z | SHOW_CY
        NOTE_RAM LAST_KEY, 1
        CASE "9C straight after"
        TRY 9Ch, SHOW_Z | SHOW_CY
        CASE "B5 once 9B has had it"
        TRY 0B5h, SCAN_RULES
        CASE "9B repeats it after FB42 polls, then every FB43"
        POKE LAST_KEY, 0
        DOKE 0FB42h, 0305h
        ld b,13
_poll:  MCAL 9Bh
        call note_byte
        djnz _poll
        call await_release
        call clear

        CODES "alpha lock"
        CODES "alpha lock and SHIFT"
        CODES "alpha lock and GRAPH"
        CODES "plain"                                   ; after ALPHA LOCK
        CODES "SHIFT"
        CODES "CTRL"
        CODES "GRAPH and SHIFT"
        CODES "GRAPH and CTRL"
        CODES "SHIFT and CTRL"
        rept 2
        CASE "two keys count as none"                   ; A+B, then A+S
        call await_matrix
        TRY 0B5h, SCAN_RULES
        call await_empty_matrix
        endm
        CODES "BREAK alone is no key"

        CASE "FB3E shows the modifiers"                 ; GRAPH+SHIFT+A
        call await_key
        ld a,(KEY_FLAGS)
        and 0F0h
        call note_byte
        call await_release
        POKE KEY_FLAGS, 80h
        DOKE 0FB42h, 10A0h

        ld bc,3B80h
        ld hl,strings
_define:
        ld a,(hl)
        MCAL 0C3h
        inc hl
        inc bc
        cp "z" | LAST_CHAR
        jr nz,_define
        CASE "9C expands function keys"                 ; F0 F1 F2 SHIFT+F0 ESC
_expand:
        MCAL 9Ch
        push af
        call note_byte
        pop af
        cp 1Bh
        jr nz,_expand
        CASE "9B gives the first character, 9C the rest"        ; F0
_first: MCAL 9Bh
        jr z,_first
        call note_byte
        rept 2
        MCAL 9Ch
        call note_byte
        endm

        CASE "9D reads an edited row"                   ; ABD LEFT INS C ENTER
        call send
        db CLS, ">", END_OF_TEXT
        call read_line
        NOTE_RAM WORK, 6
        CASE "9D without a prompt"                      ; E SPACE ENTER
        call read_line
        NOTE_RAM WORK, 2
        call note_screen

        CASE "SHIFT-BREAK jumps through FB30"
        DOKE 0FB30h, broken
        MCAL 9Ch
        jp finish
broken: ld sp,LOW_WORK
        NOTE_RAM 38h, 1
        jp finish

strings:
        db "ab", "c" | LAST_CHAR, LAST_CHAR, "d" | LAST_CHAR
        ds 5, LAST_CHAR
        db "y", "z" | LAST_CHAR

read_line:
        ld de,WORK
        TRY 9Dh, ANY_AF
        ret

await_key:
        MCAL 0B5h
        or a
        jr z,await_key
        ret

; These two look at the matrix itself, where the firmware leaves every row selected.
await_matrix:
        call read_matrix
        jr z,await_matrix
        ret

await_empty_matrix:
        call read_matrix
        jr nz,await_empty_matrix
        ret

read_matrix:
        ld a,15
        out (02h),a
        in a,(02h)
        inc a
        ret

await_release:
        MCAL 0B5h
        or a
        jr nz,await_release
        ret

note_codes:
        call await_key
        ld hl,(KEY_FLAGS)
        push af
        push hl
        call await_release
        pop hl
        pop af
        bit CTRL_BIT,l          ; CTRL has a key that gives the same code
        jr nz,_note
        cp 1Bh
        ret z
_note:  call note_byte
        jr note_codes
last:

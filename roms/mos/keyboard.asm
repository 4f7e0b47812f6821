; Keyboard input: auto-repeat, function keys, the cursor and whole lines.

DEBOUNCE_MS     equ 3           ; also sets the pace of auto-repeat, which counts polls
POLLS_PER_BLINK_UNIT equ 180

; MCAL 9B: A = a key that is new or due to repeat, with NZ; else 0, with Z. No carry.
poll_key:
        push bc
        push de
        push hl
        call read_all_rows
        call nz,decode_key
        ld hl,last_key
        ld b,(hl)
        ld (hl),a
        or a
        call nz,time_repeat
        ld (pending_key),a
        or a
        jp leave_cell

; A = what to report for key A, which follows key B. Changes F BC DE HL.
time_repeat:
        ld c,a
        ld a,DEBOUNCE_MS
        call delay
        ld hl,repeat_countdown
        ld a,c
        cp b
        ld a,(repeat_delay)
        jr nz,_report
        xor a
        dec (hl)
        ret nz
        ld a,(repeat_interval)
_report:
        ld (hl),a
        ld a,c
        cp KEY_F0
        ret c
        sub KEY_F0 + 2 * SHIFTED_F_KEYS
        ld a,c
        ret nc

; Starts on the string of function key A; A = its first character. Changes F BC E.
expand_function_key:
        sub KEY_F0
        ld e,a
        ld bc,VRAM_FUNCTION_KEYS
        jr z,next_of_string
_skip:  rst VRAM_READ
        inc c
        ret z                   ; off the end: A is then harmless
        rla
        jr nc,_skip
        dec e
        jr nz,_skip

; A = the function-key character at BC. Z if it is 0. No carry. Changes BC.
next_of_string:
        rst VRAM_READ
        inc bc
        ld (expansion_pointer),bc
        ld c,a
        cpl
        and LAST
        ld (expanding_key),a
        ld a,c
        and LAST - 1
        ret

; MCAL 9C: A = the next key, waiting for it with the cursor on show. NZ, no carry.
read_key:
        push bc
        push de
        push hl
        ld a,(expanding_key)
        or a
        jr z,_typed
        ld bc,(expansion_pointer)
        call next_of_string
        jp leave_cell
_typed: ld a,(pending_key)
        or a
        call z,await_key
        ld hl,pending_key
        ld a,(hl)
        ld (hl),0
        or a
        jp leave_cell

; Polls until pending_key holds a key. Changes AF BC DE HL.
await_key:
        ld de,(cursor)
        call read_cell
        ld (under_cursor),a
_blink: ld a,(cursor_glyph)
        ld c,CRTC_CURSOR_ON
        call blink_phase
        jr nz,_hide
        ld a,(under_cursor)
        call blink_phase
        jr z,_blink
_hide:  ld a,(under_cursor)
        ld c,CRTC_CURSOR_OFF

; Shows glyph A at the cursor or, on the card, cursor shape C. Changes AF.
show_cursor:
        ld hl,console_flags
        bit CURSOR_ON_BIT,(hl)
        ret z
        bit TK02_BIT,(hl)
        jp z,draw_glyph
        ld a,CRTC_CURSOR_SHAPE
        out (CRTC_SELECT),a
        ld a,c
        out (CRTC_DATA),a
        ret

; Shows the cursor so, and polls for half a blink. NZ if a key came. Changes A B DE HL.
blink_phase:
        call show_cursor
        ld a,(blink_period)
        ld e,a
_unit:  ld b,POLLS_PER_BLINK_UNIT
_poll:  call poll_key
        ret nz
        djnz _poll
        dec e
        jr nz,_unit
        ret

; MCAL 9D: lets the user edit the screen until ENTER, then copies the cursor's row to DE,
; without trailing spaces and ended by 0. DE steps over a prompt. Changes AF.
read_line:
        call read_key
        rst PRINT
        cp CR
        jr nz,read_line
        push bc
        push de
        push hl
        ld h,d
        ld l,e
        ld b,d                  ; BC follows the last character that is not a space
        ld c,e
        ld de,(cursor)
        push de
_copy:  call read_cell
        ld (hl),a
        inc hl
        cp " "
        jr z,_blank
        ld b,h
        ld c,l
_blank: call next_column
        jr c,_copy
        pop de
        call read_cell
        ld hl,prompt_glyph
        cp (hl)
        ld a,LF
        rst PRINT
        ld a,0
        ld (bc),a
        pop hl
        pop de
        pop bc
        ret nz
        inc de
        ret

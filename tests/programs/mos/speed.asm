; Times the calls that pace programs, in hundredths of a second. It needs the 80-column card.

        include "probe.inc"
        include "screen.inc"

CTC_3           equ 2Bh
VECTOR          equ 0FB06h
HANDLER         equ 8000h       ; it has to work with the ROM in
TICKS           equ WORK

; Makes a call TIMES times, after running SETUP each time.
TIME    macro NAME, TIMES, SETUP, FUNCTION
        local again
        CASE NAME
        ld hl,TIMES
        call start_timing
again:  call SETUP
        MCAL FUNCTION
        call count_down
        jr nz,again
        call note_time
        endm

WIDTH   macro CODE
        call send
        db CODE, END_OF_TEXT
        endm

main:   ld hl,count_tick
        ld de,HANDLER
        ld bc,count_tick_end - count_tick
        ldir
        DOKE VECTOR, HANDLER
        DOKE 0FBA8h, 00FFh

        WIDTH 10h
        TIME "2000 characters in 80 columns", 2000, letter, 9Eh
        TIME "20 scrolls in 80 columns", 20, last_row, 9Eh
        TIME "20 clears in 80 columns", 20, form_feed, 9Eh
        WIDTH 0Fh
        TIME "500 characters in 32 columns", 500, letter, 9Eh
        TIME "20 scrolls in 32 columns", 20, last_row, 9Eh
        WIDTH 0Eh
        TIME "500 characters in 40 columns", 500, letter, 9Eh
        TIME "20 scrolls in 40 columns", 20, last_row, 9Eh
        TIME "20 clears", 20, form_feed, 9Eh
        TIME "20 rows erased", 20, erase_row, 9Eh
        TIME "2000 returns", 2000, return, 9Eh
        TIME "2000 VRAM writes", 2000, vram_address, 0C3h
        TIME "2000 key polls", 2000, nothing, 9Bh
        TIME "2000 key scans", 2000, nothing, 0B5h
        TIME "2000 points", 2000, point, 0C4h
        TIME "2000 point tests", 2000, point, 0C7h
        TIME "20 lines of 200 pixels", 20, line, 0C8h
        call clear
        TIME "1 circle of radius 50", 1, circle, 0C9h
        TIME "1 fill of it", 1, centre, 0CDh
        jp finish

letter: ld a,"A"
nothing:
        ret
last_row:
        POKE CURSOR + 1, ROWS - 1
        ld a,LF
        ret
form_feed:
        ld a,CLS
        ret
erase_row:
        ld a,18h
        ret
return: ld a,CR
        ret
vram_address:
        ld bc,3B10h
        ret
centre: POKE 0FBADh, 0FFh
point:  ld ix,100
        ld iy,100
        ld a,1
        ret
line:   DOKE 0FB96h, 199
        DOKE 0FB98h, 150
        ld ix,0
        ld iy,0
        ret
circle: DOKE 0FB9Eh, 100
        DOKE 0FBA0h, 100
        DOKE 0FBA2h, 50
        DOKE 0FBA4h, 50
        DOKE 0FBA6h, 4
        ld de,0
        ld bc,1024
        or a
        ret

start_timing:
        ld (calls_left),hl
        DOKE TICKS, 0
        ld a,0A7h               ; interrupts at 4 MHz / 256 / 156
        out (CTC_3),a
        ld a,156
        out (CTC_3),a
        ret

count_down:
        ld hl,(calls_left)
        dec hl
        ld (calls_left),hl
        ld a,h
        or l
        ret

note_time:
        ld hl,(TICKS)
        jp note_word

count_tick:
        push hl
        ld hl,(TICKS)
        inc hl
        ld (TICKS),hl
        pop hl
        ei
        reti
count_tick_end:

calls_left:
        dw 0
last:

; The state in which a booted program finds the machine, and the fixed addresses.

        include "probe.inc"
        include "screen.inc"

; Code that runs with the ROM in has to be in the upper half.
HIGH_CODE       equ 8000h

RAM_CASE macro NAME, ADDRESS, LENGTH
        CASE NAME
        NOTE_RAM ADDRESS, LENGTH
        endm

main:   CASE "AF, BC at entry"
        ld hl,(before)
        call note_word
        ld hl,(before + 2)
        call note_word
        CASE "DE - end, HL + end, SP at entry"
        ld hl,(before + 4)
        ld de,-last
        add hl,de
        call note_word
        ld hl,(before + 6)
        ld de,last - 100h
        add hl,de
        ld a,h
        and 1
        ld h,a
        call note_word
        ld hl,(entry_sp)
        call note_word
        CASE "I, interrupts enabled"
        ld a,i
        push af
        call note_byte
        pop bc
        ld a,c
        and 4
        call note_byte
        RAM_CASE "page zero", 0, 16
        RAM_CASE "paging probe", 37h, 4
        RAM_CASE "unused RAM", 0FAFEh, 2
        RAM_CASE "vectors", 0FB00h, 20
        RAM_CASE "FB30", 0FB30h, 10
        RAM_CASE "FB3E", 0FB3Eh, 9
        RAM_CASE "FB4A", 0FB4Ah, 7
        RAM_CASE "FB55", 0FB55h, 2
        RAM_CASE "saved registers", 0FB5Ch, 29
        RAM_CASE "FB7D", 0FB7Dh, 15
        RAM_CASE "hours, minutes", 0FB8Ch, 4
        RAM_CASE "FB92", 0FB92h, 35
        RAM_CASE "DOS's page", 0FDFCh, 4
        RAM_CASE "boot sector", 0FE00h, 2
        CASE "PSG"
        ld a,7
        call note_psg
        ld a,8
        call note_psg
        CASE "VRAM"
        NOTE_VRAM 18FFh, 9
        NOTE_VRAM 1D00h, 8
        NOTE_VRAM 1FF8h, 9
        NOTE_VRAM 38FFh, 3
        NOTE_VRAM 3B7Fh, 2
        NOTE_VRAM 3BFFh, 1
        NOTE_VRAM 3FBFh, 1

        CASE "FC51 counts a second"
        di
        ld hl,times
        ld b,TIMES
_time:  push bc
        ld de,0FB8Ch
        ld bc,6
        ldir
        push hl
        call 0FC51h
        ld a," "
        call note_char
        ld hl,0FB8Ch
        ld b,6
_digit: ld a,(hl)
        call note_char
        inc hl
        djnz _digit
        pop hl
        pop bc
        djnz _time
        CASE "FC47 is the clock's handler"
        TRY_CALL 0FC47h, 0
        NOTE_RAM 0FB91h, 1
        CASE "BC restarts the tick"
        TRY 0BCh, ANY_AF | ANY_BC
        halt
        NOTE_RAM 0FB91h, 1
        CASE "FC4E does nothing"
        TRY_CALL 0FC4Eh, 0
        POKE 0FB92h, 1
        CASE "FC84 frees the printer"
        TRY_CALL 0FC84h, 0
        NOTE_RAM 0FB92h, 1
        CASE "FC22 is RST 08h"
        ld hl,start
        call 0FC22h
        db 0B1h
        call note_byte

        call clear
        ld hl,with_rom_in
        ld de,HIGH_CODE
        ld bc,with_rom_in_end - with_rom_in
        ldir
        POKE 20h, 5Ah
        ld ix,WORK
        ld sp,WORK
        call HIGH_CODE
        ld sp,LOW_WORK
        RAM_CASE "FC09 twice, FC10 twice, FC17 twice, FB17", WORK, 7
        RAM_CASE "ROM 003D", WORK + 7, 1
        RAM_CASE "FB14, B1 with the ROM in", WORK + 8, 2
        RAM_CASE "FB1A, FB21", 20h, 3
        RAM_CASE "RST 28h after RST 30h, RST 20h", WORK + 10, 2
        CASE "RST 10h, RST 18h"
        call note_screen

        CASE "a function below 80h"
        ld hl,user_function
        ld de,HIGH_CODE
        ld bc,user_function_end - user_function
        ldir
        DOKE 0FB3Ch, HIGH_CODE
        ld hl,1234h
        ld a,56h
        MCAL 42h
        call note_byte
        NOTE_RAM WORK, 4

        CASE "a table of the program's own"
        ld hl,(0FB3Ah)
        push hl
        DOKE WORK, 0FB14h
        DOKE 0FB3Ah, WORK
        ld hl,20h
        TRY 80h, 0
        pop hl
        ld (0FB3Ah),hl

        CASE "a low stack loses at most four bytes"
        DOKE LOW_WORK - 6, 5AA5h
        ld a,CLS
        MCAL 9Eh
        ld hl,(LOW_WORK - 6)
        call note_word

        CASE "97 and 98 jump through the vectors"
        DOKE 0FB32h, came_cold
        DOKE 0FB34h, came_warm
        MCAL 97h
came_cold:
        ld sp,LOW_WORK
        NOTE_RAM 38h, 1
        MCAL 98h
came_warm:
        ld sp,LOW_WORK
        NOTE_RAM 38h, 1

        DOKE 0FB30h, 1234h
        DOKE 38h, 0FFFFh
        POKE 0FB38h, 71h
        ld a,55h
        irp ADDRESS, 1800h, 1D00h, 3B00h, 3B80h
        ld bc,ADDRESS
        MCAL 0C3h
        endm
        call send
        db 0Fh, "x", END_OF_TEXT
        CASE "BE tidies up"
        TRY 0BEh, ANY_MAIN
        NOTE_RAM 0FB30h, 9
        NOTE_RAM 38h, 2
        NOTE_RAM COLUMNS, 1
        irp ADDRESS, 1800h, 1D00h, 2000h, 3B00h, 3B80h
        NOTE_VRAM ADDRESS, 1
        endm
        call note_screen
        CASE "BF leaves the cursor under a title"
        TRY 0BFh, ANY_AF
        NOTE_RAM CURSOR, 2

        CASE "B4 writes the PSG"
        ld bc,0A07h
        TRY 0B4h, ANY_A
        ld a,7
        call note_psg
        CASE "C0 resets only the mixer"
        ld bc,0500h
        MCAL 0B4h
        TRY 0C0h, ANY_AF | ANY_BC | ANY_DE
        call note_tone_and_mixer
        CASE "BD resets it all"
        TRY 0BDh, ANY_AF | ANY_DE
        call note_tone_and_mixer
        CASE "the beep's tone"
        ld a,7
        TRY 9Eh, 0
        call note_tone_and_mixer
        jp finish

note_tone_and_mixer:
        irp REGISTER, 0, 1, 7
        ld a,REGISTER
        call note_psg
        endm
        ld a,8
note_psg:
        out (02h),a
        in a,(02h)
        jp note_byte

times:  db "000009", "000059", "000959", "005959", "095959", "195959", "235959", "231959"
TIMES   equ ($ - times) / 6

KEEP    macro
        ld (ix + 0),a
        inc ix
        endm

PAGING  macro ROUTINE
        call ROUTINE
        ld a,(38h)
        KEEP
        endm

with_rom_in:
        PAGING 0FC09h
        PAGING 0FC09h
        PAGING 0FC10h
        PAGING 0FC10h
        xor a
        PAGING 0FC17h
        ld a,1
        PAGING 0FC17h
        PAGING 0FB17h
        ld a,(3Dh)
        KEEP
        ld hl,20h
        call 0FB14h
        KEEP
        xor a
        MCAL 0B1h
        KEEP
        ld de,21h
        ld bc,1
        call 0FB1Ah
        ld bc,1
        call 0FB21h
        ld bc,3B10h
        ld a,77h
        rst 30h
        rst 28h
        KEEP
        rst 20h
        ld a,88h
        out (08h),a
        nop
        rst 28h
        KEEP
        ld a,"a"
        rst 10h
        rst 18h
        db "b", "c" | LAST_CHAR
        jp 0FC10h
with_rom_in_end:

user_function:
        ld (WORK),a
        ld hl,(0FB79h)
        ld (WORK + 1),hl
        ld a,(38h)
        ld (WORK + 3),a
        pop af
        ret
user_function_end:
last:

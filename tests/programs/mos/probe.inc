; The frame of a conformance program: it boots from the start of a disk, calls the firmware,
; and writes what it sees to a transcript in RAM. The program starts at `main`, ends with
; `jp finish`, and has the label `last` at its end.

TRANSCRIPT      equ 4000h       ; text, up to a 0
FINISHED        equ 04h         ; the transcript's last character
WORK            equ 9000h       ; free RAM that the ROM can see
LOW_WORK        equ 3000h       ; and some that it cannot
CR              equ 0Dh
LF              equ 0Ah
LAST_CHAR       equ 80h

; What TRY leaves out, because a call is free to change it, and the flags that it adds.
ANY_F           equ 0001h
ANY_A           equ 0002h
ANY_BC          equ 0004h
ANY_DE          equ 0008h
ANY_HL          equ 0010h
ANY_IX          equ 0020h
ANY_IY          equ 0040h
ANY_ALT_BC_DE   equ 0180h
ANY_AF          equ ANY_A | ANY_F
ANY_MAIN        equ ANY_AF | ANY_BC | ANY_DE | ANY_HL
SHOW_Z          equ 4000h | ANY_F
SHOW_CY         equ 8000h | ANY_F

        org 0100h
        dw $, last, start
        db 0                    ; every drive has one side

; Starts a line of the transcript, and puts a known value in every register.
CASE    macro NAME
        call begin_case
        db NAME, ":", 0
        endm

MCAL    macro FUNCTION
        rst 08h
        db FUNCTION
        endm

; Makes a call, and notes each register that it changed and RULES does not excuse.
TRY     macro FUNCTION, RULES
        call keep_registers
        MCAL FUNCTION
        call note_changes
        dw RULES
        endm

; The same for a subroutine.
TRY_CALL macro ADDRESS, RULES
        call keep_registers
        call ADDRESS
        call note_changes
        dw RULES
        endm

; The rest change AF BC DE HL.
POKE    macro ADDRESS, VALUE
        ld a,VALUE
        ld (ADDRESS),a
        endm

DOKE    macro ADDRESS, VALUE
        ld hl,VALUE
        ld (ADDRESS),hl
        endm

NOTE_RAM macro ADDRESS, LENGTH
        ld hl,ADDRESS
        ld b,LENGTH
        call note_ram
        endm

start:  ld (entry_sp),sp
        ld sp,LOW_WORK
        call keep_registers
        ld hl,TRANSCRIPT
        ld (hl),0
        ld (transcript_end),hl
        jp main

finish: ld a,LF
        call note_char
        ld a,FINISHED
        call note_char
        jr $

begin_case:
        ld hl,(transcript_end)
        ld de,-TRANSCRIPT
        add hl,de
        ld a,h
        or l
        ld a,LF
        call nz,note_char
        pop hl
        call note_string
        push hl
        ld bc,0B2C2h
        ld de,0D2E2h
        ld hl,4252h
        exx
        ld ix,1357h
        ld iy,2468h
        ld bc,0A1D7h
        push bc
        pop af
        ld bc,0B1C1h
        ld de,0D1E1h
        ld hl,4151h
        ret

; Notes the text after the call, up to a 0.
note_text:
        ex (sp),hl
        call note_string
        ex (sp),hl
        ret

note_string:
        ld a,(hl)
        inc hl
        or a
        ret z
        call note_char
        jr note_string

note_char:
        push hl
        ld hl,(transcript_end)
        inc hl
        ld (hl),0
        ld (transcript_end),hl
        dec hl
        ld (hl),a
        pop hl
        ret

; Notes a space and A in hex.
note_byte:
        push af
        ld a," "
        call note_char
        pop af
note_hex:
        push af
        rrca
        rrca
        rrca
        rrca
        call _digit
        pop af
_digit: and 0Fh
        add a,90h
        daa
        adc a,40h
        daa
        jr note_char

note_word:
        ld a,h
        call note_byte
        ld a,l
        jr note_hex

note_ram:
        ld a,(hl)
        call note_byte
        inc hl
        djnz note_ram
        ret

; Stores the registers below ADDRESS, in the order of register_names.
SNAPSHOT macro ADDRESS
        ld (snapshot_sp),sp
        ld sp,ADDRESS
        exx
        push hl
        push de
        push bc
        exx
        push iy
        push ix
        push hl
        push de
        push bc
        push af
        ld sp,(snapshot_sp)
        endm

SNAPSHOT_SIZE   equ 18

keep_registers:
        SNAPSHOT before + SNAPSHOT_SIZE
        ret

note_changes:
        SNAPSHOT after + SNAPSHOT_SIZE
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        push ix
        push de
        ld ix,after
        ld hl,register_names
_next:  ld c,(hl)               ; its size
        inc hl
        ld b,0
        srl d
        rr e
        jr c,_skip
        ld a,(ix + 0)
        cp (ix + before - after)
        jr nz,_note
        dec c
        jr z,_same_byte
        ld a,(ix + 1)
        cp (ix + before - after + 1)
_same_byte:
        dec hl
        ld c,(hl)
        inc hl
        jr z,_skip
_note:  push hl
        call note_string
        pop hl
        ld a,(ix + 1)
        bit 1,c
        call nz,note_hex
        ld a,(ix + 0)
        call note_hex
_skip:  add ix,bc
        xor a
        ld b,1
        cpir
        cp (hl)
        jr nz,_next
        pop de
        ld a,(after)
        ld c,a
        bit 6,d
        jr z,_carry
        ld hl,zero_names
        bit 6,c
        call note_flag
_carry: bit 7,d
        jr z,_done
        ld hl,carry_names
        bit 0,c
        call note_flag
_done:  pop ix
        ld bc,(after + 2)
        ld de,(after + 4)
        ld hl,(after)
        push hl
        pop af
        ld hl,(after + 6)
        ret

; Notes the first name at HL for Z, and the second for NZ.
note_flag:
        jp z,note_string
        inc hl
        inc hl
        inc hl
        inc hl
        jp note_string

zero_names:
        db " NZ", 0, " Z", 0
carry_names:
        db " NC", 0, " C", 0
register_names:
        db 1, " F=", 0, 1, " A=", 0, 2, " BC=", 0, 2, " DE=", 0, 2, " HL=", 0
        db 2, " IX=", 0, 2, " IY=", 0, 2, " BC'=", 0, 2, " DE'=", 0, 2, " HL'=", 0, 0

transcript_end: dw 0
entry_sp: dw 0
snapshot_sp: dw 0
        ds 8                    ; an interrupt may push below a snapshot
after:  ds SNAPSHOT_SIZE + 8
before: ds SNAPSHOT_SIZE

; Stopping a program at RST 38h, and starting it again.

; Saves the registers, takes out the breakpoint and enters the monitor.
breakpoint:
        ld (saved_sp),sp
        ld sp,saved_pc
        push hl
        push de
        push bc
        push af
        exx
        ex af,af'
        push hl
        push de
        push bc
        push af
        ld sp,saved_sp
        push iy
        push ix
        ld a,i
        push af
        ld sp,stack_top
        ld hl,(saved_sp)        ; pop the RST's return address from RAM
        call read_ram_word
        ld (saved_sp),hl
        dec de
        ld (saved_pc),de
        ld hl,(breakpoint_address)
        ld a,h
        or l
        jr z,_show
        ld a,(breakpoint_byte)
        ld (hl),a
        ld hl,0
        ld (breakpoint_address),hl
_show:  ld a,high scratch_pad
        ld i,a
        ei
        call show_registers
        jp monitor

; MCAL 86: runs from HL, with a breakpoint at DE unless that is 0.
go:
        ld (saved_pc),hl
        ex de,hl

; MCAL 84: resumes from the saved registers, with a breakpoint at HL unless that is 0.
resume:
        ld (breakpoint_address),hl
        ld a,h
        or l
        jr z,_restore
        call read_ram
        ld (breakpoint_byte),a
        ld (hl),OPCODE_RST_38
_restore:
        di
        ld sp,saved_registers
        pop af
        ld i,a
        pop ix
        pop iy
        pop hl
        pop af
        pop bc
        pop de
        pop hl
        exx
        ex af,af'
        pop af
        pop bc
        pop de
        ld sp,(saved_sp)
        ld hl,(saved_pc)
        push hl
        ld hl,(saved_pc - 2)
        jp enable_and_leave

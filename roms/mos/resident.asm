; What reset puts in RAM: the first values of the scratch pad, and the code that has
; to survive the ROM being paged out. Each block is a length, an address and the bytes.

WHITE_ON_BACKDROP equ 0F0h
CURSOR_BLOCK    equ 7Fh
BLINK_UNITS     equ 20h

ram_image:
        db 5
        dw RAM_START
        db OPCODE_RST_08, MCAL_MONITOR, OPCODE_RST_38, 0, 0

        db 3
        dw RAM_MCAL
        jp mcal_from_ram

        db 1
        dw saved_i
        db high scratch_pad

        db 2
        dw saved_sp, stack_top

        db CLOCK_DIGITS
        dw clock_digits
        db "000000"

        db 1
        dw step_rate
        db FDC_STEP_12MS

        db last_key - scratch_pad
        dw scratch_pad
        RUNS_AT scratch_pad
        dw idle_interrupt, idle_interrupt, idle_interrupt, clock_interrupt      ; CTC
        dw idle_interrupt, idle_interrupt, idle_interrupt, idle_interrupt       ; keys, ADC, fire
        dw printer_interrupt, idle_interrupt                                    ; PIO

; MCAL B1: A = the RAM byte at HL.
        FIXED read_ram, 0FB14h
        out (PAGE_PORT),a
        ld a,(hl)
        FIXED toggle_paging, 0FB17h
        out (PAGE_PORT),a
        ret

; MCALs B2 and B3: LDIR and LDDR on RAM.
        FIXED ldir_ram, 0FB1Ah
        out (PAGE_PORT),a
        ldir
        jp toggle_paging
        FIXED lddr_ram, 0FB21h
        out (PAGE_PORT),a
        lddr
        jp toggle_paging

; Returns to a program whose stack may lie under the ROM.
        RAM_LABEL enable_and_leave
        out (PAGE_PORT),a
        ei
        ret

        PAD_TO break_vector - TO_RAM
        dw 0, 0, 0                              ; break, cold and warm vectors
        db VDP_GRAPHICS_II, VDP_DISPLAY_ON      ; copies of VDP registers, for programs
        db WHITE_ON_BACKDROP, WHITE_ON_BACKDROP
        dw mcal_table, restart
        db 1 << ALPHA_LOCK_BIT
        db CURSOR_BLOCK, ">", BLINK_UNITS
        db REPEAT_DELAY_40, REPEAT_INTERVAL_40
        db high SECTOR_SIZE
        db 1 << CURSOR_ON_BIT

        db resident_end - page_rom_in
        dw page_rom_in
        RUNS_AT 0FC09h

; These three work in either paging state, and change AF.
        FIXED page_rom_in, 0FC09h
        ld a,(PAGING_PROBE)
        or a
        ret z
        jr swap_pages - TO_RAM

        FIXED page_ram_in, 0FC10h
        ld a,(PAGING_PROBE)
        or a
        ret nz
        jr swap_pages - TO_RAM

; A is what PAGING_PROBE held in the state to go back to.
        FIXED restore_paging, 0FC17h
        or a
        jr z,page_rom_in - TO_RAM
        jr page_ram_in - TO_RAM
        RAM_LABEL swap_pages
        out (PAGE_PORT),a
        ret

; RST 08h with RAM in. The stack moves before the ROM comes in and moves back after it
; has gone, because an interrupt cannot return through a stack under the ROM.
        FIXED mcal_from_ram, 0FC22h
        ld (caller_hl),hl
        pop hl
        inc hl
        push hl
        dec hl
        ld h,(hl)
        ld (caller_sp),sp
        push af
        ld a,(caller_sp + 1)
        cp high scratch_pad
        jr nc,mcal_stack_ready - TO_RAM
        pop af
        ld sp,stack_top
        push af
        RAM_LABEL mcal_stack_ready
        out (PAGE_PORT),a
        jp mcal_for_ram
        RAM_LABEL mcal_return
        out (PAGE_PORT),a
        ld sp,(caller_sp)
        ret

        FIXED clock_interrupt, 0FC47h
        push af
        push hl
        call count_second
        pop hl
        pop af
        FIXED idle_interrupt, 0FC4Eh
        ei
        reti

; Adds a second to the clock. Changes AF HL.
        FIXED count_second, 0FC51h
        ld hl,clock_digits + CLOCK_DIGITS - 1
        RAM_LABEL count_pair
        ld a,"9"
        inc (hl)
        cp (hl)
        jr nc,count_midnight - TO_RAM
        ld (hl),"0"
        dec hl
        inc (hl)
        ld a,"5"
        cp (hl)
        ret nc
        ld (hl),"0"
        dec hl
        jr count_pair - TO_RAM
        RAM_LABEL count_midnight
        ld hl,(clock_digits)
        ld a,l
        sub "2"
        ret nz
        ld a,h
        sub "4"
        ret nz
        LD_PAIR hl, "0", "0"
        ld (clock_digits),hl
        ret

        FIXED printer_interrupt, 0FC84h
        push hl
        ld hl,printer_flags
        res PRINTER_BUSY_BIT,(hl)
        pop hl
        jr idle_interrupt - TO_RAM
        RAM_LABEL resident_end

        db 0

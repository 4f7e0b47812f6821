; Waits, over and over, in each of the ways that the emulator can skip, under a fast timer
; interrupt and with colliding sprites. R is logged after each wait, so that any slip shows.

        org 100h
        di
        ld sp,8000h
        ld hl,tick
        ld (0FB04h),hl          ; CTC 2's vector
        ld a,0A7h               ; interrupt, timer, divide by 256
        out (2Ah),a
        ld a,97
        out (2Ah),a
        ld hl,7B03h             ; the first sprite's colour
        ld a,l
        out (09h),a
        ld a,h
        out (09h),a
        ld a,15
        out (08h),a
        ei
        ld hl,9000h

again:  halt
        call log
frame:  in a,(09h)
        rla
        jr nc,frame
        call log
        ld a,1
        out (23h),a
        ld a,0C8h               ; Read Address
        out (18h),a
        ld b,40
settle: djnz settle
        call log
busy:   in a,(18h)
        and 1
        jr nz,busy
        call log
        ld a,l
        out (10h),a
serial: in a,(11h)
        and 5
        cp 5
        jr nz,serial
        call log
        ld bc,3000
count:  dec bc
        ld a,b
        or c
        jr nz,count
        call log
        jr again

log:    ld a,r
        ld (hl),a
        inc l
        ret

tick:   push af
        ld a,(ticks)
        inc a
        ld (ticks),a
        pop af
        ei
        reti

ticks:  db 0

; Straight lines.

; MCAL C8: draws from IX, IY to line_end_x, line_end_y, in dashes, and IX, IY move there.
; Changes AF DE BC' DE'.
draw_line:
        push bc
        push hl
        call index_to_point
        push bc
        ld hl,(line_end_y)
        call distance
        pop de
        push hl
        push bc
        ld hl,(line_end_x)
        call distance
        push bc
        exx
        pop bc                  ; BC' and DE' are the steps in x and y
        pop de
        exx
        pop de
        call compare_hl_de
        sbc a,a                 ; A is 0 if x is the longer axis
        jr nz,_sorted
        ex de,hl
_sorted:
        ld b,h                  ; DE is the longer distance, and BC the shorter
        ld c,l
        ld h,d
        ld l,e
        push hl                 ; the steps left
        srl h                   ; HL gathers BC, from halfway so as to round
        rr l
_point: push af
        call plot_dashed
        pop af
        ex (sp),hl
        dec hl
        bit 7,h
        ex (sp),hl
        jr nz,_done
        call step_axis
        add hl,bc
        sbc hl,de
        jr c,_straight
        cpl
        call step_axis
        cpl
        jr _point
_straight:
        add hl,de
        jr _point
_done:  pop hl
        pop hl
        pop bc
        ret

; Takes a step in x if A is 0, else in y. Changes F.
step_axis:
        exx
        or a
        jr nz,_y
        add ix,bc
        exx
        ret
_y:     add iy,de
        exx
        ret

; HL = how far HL is from DE, and BC = 1 or -1, the way to it. Changes AF DE.
distance:
        ld bc,1
        or a
        sbc hl,de
        ret p
        dec bc
        dec bc

; HL = -HL. Changes AF DE.
negate:
        ex de,hl
        xor a
        ld h,a
        ld l,a
        sbc hl,de
        ret

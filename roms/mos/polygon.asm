; Polygons, which with short sides are ellipses and arcs.

TURN            equ 1024
END_TOLERANCE   equ 2           ; so that rounded steps do not add a side

; MCAL C9: draws sides of angle_step from angle DE to angle BC, about centre_x, centre_y,
; and with carry joins both ends to the centre. IX, IY = the last vertex.
; Changes AF BC DE HL BC' DE'.
draw_polygon:
        push af
        xor a
        ld (dash_counter),a
        ld hl,-END_TOLERANCE
        add hl,bc
        call make_positive
        ex de,hl
        call make_positive
        ex de,hl
        call compare_hl_de
        call c,add_turn
        ex de,hl                ; HL is the angle, and DE its end
        call aim_at_vertex
        ld ix,(line_end_x)
        ld iy,(line_end_y)
        pop af
        push af
        call c,draw_radius
_side:  ld bc,(angle_step)
        add hl,bc
        call aim_at_vertex
        call draw_side
        ld a,b
        or c
        jr z,_done              ; a step of 0 would never arrive
        call compare_hl_de
        jr c,_side
_done:  pop af
        ret nc

draw_radius:
        ld ix,(centre_x)
        ld iy,(centre_y)
draw_side:
        push de
        call draw_line
        pop de
        ret

; Adds a turn to angle HL if it is negative. Changes AF.
make_positive:
        bit 7,h
        ret z
add_turn:
        ld a,h
        add a,high TURN
        ld h,a
        ret

; Makes the vertex at angle HL the end of the next line. Changes AF.
aim_at_vertex:
        push bc
        push de
        push hl
        ld de,(radius_y)
        call scale_by_sine
        ld de,(centre_y)
        add hl,de
        ld (line_end_y),hl
        pop hl
        push hl
        inc h                   ; a quarter turn on, the sine is the cosine
        ld de,(radius_x)
        call scale_by_sine
        ld de,(centre_x)
        add hl,de
        ld (line_end_x),hl
        jp pop_hl_de_bc

; HL = DE sin(HL), rounded. Changes AF BC DE.
scale_by_sine:
        push hl
        ld a,l
        bit 0,h
        jr z,_rising
        neg
        jr z,_whole
_rising:
        cp SINES
        jr nc,_whole
        ld hl,sines
        call table_byte
        ld c,a
        ld b,0
        call multiply
        ld d,e
        ld e,h
        bit 7,l
        jr z,_whole
        inc de
_whole: pop hl
        bit 1,h                 ; the second half of the turn
        ex de,hl
        ret z
        jp negate

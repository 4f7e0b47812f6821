; Memory, ports, machine code and the clock.

ADC_CHANNELS	equ	4
BUTTONS		equ	2
ADC_TURNS	equ	4		; of the pacing loop: longer than a conversion

do_poke:
	ld	bc,poke_byte
	jr	store_list

do_doke:
	ld	bc,poke_word
	jr	store_list

do_vpoke:
	ld	bc,vpoke_byte
	jr	store_list

do_vdoke:
	ld	bc,vpoke_word
; Reads an address, and has the routine at BC store each value that follows at DE.
store_list:
	call	evaluate_word
	ex	de,hl
	call	expect_comma
_value:	ld	h,b
	ld	l,c
	call	jump_hl
	call	accept_comma
	jr	z,_value
	ret

poke_word:
	call	evaluate_word
	ex	de,hl
	call	store_de
	ex	de,hl
	ret

poke_byte:
	call	evaluate_byte
	ld	(de),a
	inc	de
	ret

vpoke_word:
	call	evaluate_word
	ld	a,l
	call	write_vram
	ld	a,h
	jr	write_vram

vpoke_byte:
	call	evaluate_byte
; Writes A to VRAM at DE, which advances. Keeps BC and HL.
write_vram:
	push	af
	ld	a,VRAM_WRITING
	call	select_vram
	pop	af
	out	(PORT_VRAM),a
	ret

; The same, for reading.
read_vram:
	xor	a
	call	select_vram
	in	a,(PORT_VRAM)
	ret

; Gives the VDP address DE, with A in its top two bits. DE advances.
select_vram:
	xor	d
	and	VRAM_ACCESS_MASK
	xor	d
	push	af
	ld	a,e
	out	(PORT_VDP),a
	pop	af
	out	(PORT_VDP),a
	inc	de
	inc	de			; these and the return give the VDP time to fetch a byte
	dec	de
	ret

fn_peek:
	call	word_argument
	ld	a,(hl)
	pace	PACE_PEEK
	jp	byte_to_real

fn_deek:
	call	word_argument
	call	load_hl
	jp	word_to_real

fn_vpeek:
	call	closing_word
	ex	de,hl
	call	read_vram
	pace	PACE_PEEK
	jp	byte_to_real

fn_vdeek:
	call	closing_word
	ex	de,hl
	call	read_vram
	ld	l,a
	call	read_vram
	ld	h,a
	jp	word_to_real

; BC = a port, and A = the byte after it.
port_and_byte:
	call	evaluate_byte
	ld	c,a
	ld	b,0
	jp	next_byte

do_out:	call	port_and_byte
	out	(c),a
	ret

do_wait:
	call	port_and_byte
	ld	d,a
	call	optional_argument
	ld	a,0
	call	nz,evaluate_byte
	ld	e,a
_test:	in	a,(c)
	xor	e
	and	d
	ret	nz
	push	bc
	push	de
	call	poll_keyboard		; so that SHIFT-BREAK can end it
	pop	de
	pop	bc
	jr	_test

fn_inp:	call	byte_argument
	ld	c,a
	ld	b,0
	in	a,(c)
	jp	byte_to_real

fn_adc:	ld	c,ADC_CHANNELS
	call	closing_index
	add	a,ADC_SINGLE_ENDED
	out	(PORT_ADC),a
	call	pace_inline
	dw	ADC_TURNS
	in	a,(PORT_ADC)
	jp	byte_to_real

fn_btn:	ld	c,BUTTONS
	call	closing_index
	or	a
	in	a,(PORT_BUTTONS)
	jr	z,_bit
	rra
_bit:	and	1
	jp	byte_to_real

do_psg:	ld	c,PSG_REGISTERS
	call	evaluate_index
	ld	c,a
	call	next_byte
; Writes A to the sound chip's register C. Keeps every register.
write_psg:
	push	af
	ld	a,c
	out	(PORT_PSG_SELECT),a
	pop	af
	out	(PORT_PSG_WRITE),a
	ret

fn_psg:	ld	c,PSG_REGISTERS
	call	index_argument
	out	(PORT_PSG_SELECT),a
	in	a,(PORT_PSG_SELECT)
	jp	byte_to_real

do_call:
	call	evaluate_word
; Calls HL. It gets the stack below the frames, since code that pages the ROM in needs a high one.
call_machine_code:
	push	iy
	ld	(own_stack),sp
	ld	sp,(top_frame)
	call	_call
	ld	sp,(own_stack)
	pop	iy
	ret
_call:	ld	(break_stack),sp
	jp	(hl)

fn_call:
	call	number_argument
	push	de
	push	hl
	ld	hl,(user_routine)
	call	call_machine_code
	pop	hl
	pop	de
	ret

; The variable behind each PTR number. All are in the first page.
pointers:
	db	low text_start, low view_start
	rept	7			; 2 to 8 are Xtal BASIC's tables
	db	low unused_pointer
	endm
	db	low user_routine, low unused_pointer, low page_length
	db	low input_buffer, low input_length
	db	low variables_start, low arrays_start, low arrays_end
	db	low heap_bottom, low heap_top, low screen_copy, low memory_limit, low highest_limit
	db	low unused_pointer, low unused_pointer, low text_area
POINTER_COUNT	equ	$ - pointers

do_ptr:	ld	c,POINTER_COUNT
	call	evaluate_index
	call	find_pointer
	ex	de,hl
	call	next_word
	ex	de,hl
	jp	store_de

fn_ptr:	ld	c,POINTER_COUNT
	call	index_argument
	call	find_pointer
	call	load_hl
	jp	word_to_real

find_pointer:
	ld	hl,pointers
	call	add_hl_a
	ld	l,(hl)
	ld	h,high text_start
	ret

do_time:
	expect	TOKEN_EQUAL
	call	evaluate_text
	cp	CLOCK_DIGITS
	jr	nz,_bad
	push	hl
	ld	b,a
_digit:	ld	a,(hl)
	inc	hl
	sub	'0'
	cp	10
	jr	nc,_bad
	djnz	_digit
	pop	hl
	ld	de,MOS_CLOCK
	ldir
	mcal	ZZTIME
	ret
_bad:	jp	quantity_error

fn_time:
	ld	hl,MOS_CLOCK
	ld	a,CLOCK_DIGITS
	jp	push_string

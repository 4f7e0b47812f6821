; Reading the notes of a tune, for the channel at IX.

; Starts the next note or rest of the tune at HL, and moves HL past its letter. Z at the end.
start_note:
	ld	de,MIDDLE_OCTAVE * 256	; D is the octave, and E a sharp or flat
_next:	ld	a,(hl)
	or	a
	ret	z
	inc	hl
	cp	'R'
	jr	z,_rest
	cp	'X'
	jr	z,_noise
	cp	'V'
	jr	z,_voice
	ld	c,a
	sub	'A'
	cp	'G' - 'A' + 1
	jr	c,_tone
	ld	a,c
	ld	e,1
	cp	'#'
	jr	z,_next
	ld	e,-1
	cp	'b'
	jr	z,_next
	push	hl
	ld	hl,octave_marks
	call	is_listed
	ld	de,-(octave_marks + 1)
	add	hl,de			; which leaves Z alone
	ld	d,l
	ld	e,0
	pop	hl
	jr	z,_next
	jr	start_note
_voice:	ld	a,(hl)
	sub	'0'
	cp	VOICES
	call	c,choose_voice
	jr	start_note
_rest:	ld	(ix+CHANNEL_STEP),0
	ld	b,0
	jr	set_mixer
_noise:	ld	b,NOISE_OFF
	jr	start_envelope
_tone:	call	set_tone
	ld	b,TONE_OFF

start_envelope:
	push	hl
	ld	(ix+CHANNEL_STEP),1
	ld	(ix+CHANNEL_VOLUME),0
	call	attack_wait
	call	store_wait
	pop	hl

; Turns on only the channel's sources that are in B. Any other's noise ends. NZ. Keeps HL.
set_mixer:
	ld	c,TONE_OFF
	ld	a,(ix+CHANNEL_NUMBER)
_shift:	dec	a
	jp	m,_mix
	sla	b
	sla	c
	jr	_shift
_mix:	ld	a,(mixer)
	or	ALL_NOISE_OFF
	or	c
	xor	b
	ld	(mixer),a
	ld	c,PSG_MIXER
	jp	write_psg

; Tunes the channel to letter A, counted from A, in octave D and E semitones up. Keeps HL.
set_tone:
	push	hl
	ld	hl,note_semitones
	call	add_hl_a
	ld	a,(hl)
	add	a,e
	jp	p,_not_below
	add	a,SEMITONES
	dec	d
_not_below:
	cp	SEMITONES
	jr	c,_in_octave
	sub	SEMITONES
	inc	d
_in_octave:
	add	a,a
	ld	hl,tone_periods
	call	add_hl_a
	call	load_hl
_octave:
	dec	d
	jp	m,_write
	srl	h
	rr	l
	jr	_octave
_write:	ld	c,(ix+CHANNEL_NUMBER)
	sla	c
	ld	a,l
	call	write_psg
	inc	c
	ld	a,h
	pop	hl
	jp	write_psg

; Gives the channel voice A. Keeps HL.
choose_voice:
	push	hl
	call	find_voice
	ld	a,(hl)
	ld	c,PSG_NOISE
	call	write_psg
	push	ix
	pop	de
	ld	bc,VOICE_SIZE
	ldir
	pop	hl
	ret

; MUSIC, VOICE, TEMPO and BEEP. A tune is played in ticks of 0.38 ms, counted by the CPU.

CHANNELS	equ	3
VOICES		equ	8
TEMPOS		equ	8
TICKS_PER_BEAT	equ	32		; a unit of length is 8 - TEMPO beats; a hold counts beats
NOISE_PERIODS	equ	32
VOLUMES		equ	16
SEMITONES	equ	12
MIDDLE_OCTAVE	equ	3		; above the table's
TONE_OFF	equ	1		; in the mixer, for channel A
NOISE_OFF	equ	8
ALL_NOISE_OFF	equ	38h

; A voice.
VOICE_NOISE	equ	0
VOICE_PEAK	equ	1
VOICE_ATTACK	equ	2
VOICE_HOLD	equ	3
VOICE_DECAY	equ	4
VOICE_SIZE	equ	5

; A channel is a copy of its voice, and these.
CHANNEL_NUMBER	equ	VOICE_SIZE
CHANNEL_LENGTH	equ	VOICE_SIZE + 1	; of its notes, in units
CHANNEL_UNITS	equ	VOICE_SIZE + 2	; left of this note; 0 once the tune is over
CHANNEL_STEP	equ	VOICE_SIZE + 3	; of the volume: 1, -1, or 0 when it has no envelope
CHANNEL_VOLUME	equ	VOICE_SIZE + 4
CHANNEL_WAIT	equ	VOICE_SIZE + 5	; ticks to the next step, a word
CHANNEL_NEXT	equ	VOICE_SIZE + 7	; in its tune, a word
CHANNEL_SIZE	equ	VOICE_SIZE + 9

LAST_TUNE_SIZE	equ	80

plain_voice macro
	db	0, 10, 0, 255, 0
	endm

voices:	rept	VOICES
	plain_voice
	endm

channel	macro	number
	plain_voice
	db	number, 8
	ds	CHANNEL_SIZE - CHANNEL_UNITS
	endm

channels:
	channel	0
	channel	1
	channel	2

; From C, three octaves below middle C.
tone_periods:
	dw	3822, 3608, 3405, 3214, 3034, 2864, 2703, 2551, 2408, 2273, 2145, 2025
; Above C, for A to G.
note_semitones:
	db	9, 11, 0, 2, 4, 5, 7
note_lengths:
	db	1, 2, 3, 4, 6, 8, 12, 16, 24, 32
; From the table's octave up, and then 0.
octave_marks:
	db	".=-", 1, "+'", 0

do_beep:
	call	peek_character
	ld	a,1
	call	nz,evaluate_byte
	or	a
	jp	z,quantity_error
	ld	c,BELL
	jp	put_repeated

do_tempo:
	ld	c,TEMPOS
	call	evaluate_byte_below
	ld	(tempo),a
	ret

do_voice:
	ld	c,VOICES
	call	evaluate_byte_below
	call	find_voice
	ld	c,NOISE_PERIODS
	call	next_byte_below
	ld	(hl),a
	inc	hl
	ld	c,VOLUMES
	call	next_byte_below
	ld	b,VOICE_SIZE - VOICE_ATTACK
_time:	ld	(hl),a
	inc	hl
	call	next_byte
	djnz	_time
	ld	(hl),a
	ret

; HL = voice A.
find_voice:
	ld	l,a
	add	a,a
	add	a,a
	add	a,l
	ld	hl,voices
	jp	add_hl_a

; The tunes are played from work strings, one after another, each ended by a 0.
do_music:
	ld	hl,last_tunes
	ld	b,CHANNELS
	call	argument_given
_tune:	push	bc
	push	hl
	call	push_tune
	xor	a
	call	character_to_string
	pop	hl
	ld	bc,LAST_TUNE_SIZE
	add	hl,bc
	pop	bc
	dec	b
	jr	z,_read
	call	optional_argument
	jr	_tune
_read:	ld	de,(arrays_end)
	ld	hl,start_tune
	call	for_each_channel
	call	drop_work_strings
_play:	xor	a
	ld	(channels_playing),a
	ld	hl,count_unit
	call	for_each_channel
	ld	a,(channels_playing)
	or	a
	ret	z
	call	play_unit
	call	poll_keyboard		; games wait for a key while a tune plays
	jr	_play

; Makes a work string of the tune that is next in the text, and keeps its start at HL, after its
; length. If Z there is none, and as in Xtal BASIC the channel plays the one at HL again.
push_tune:
	ld	a,(hl)
	inc	hl
	jp	z,push_string
	push	hl
	call	evaluate_text
	call	new_string		; which puts it back
	pop	de
	cp	LAST_TUNE_SIZE
	jr	c,_keep
	ld	c,LAST_TUNE_SIZE - 1
_keep:	ld	a,c
	dec	de
	ld	(de),a
	inc	de
	jp	copy_block

; Gives the channel the tune at DE, and moves DE past it.
start_tune:
	ld	(ix+CHANNEL_NEXT),e
	ld	(ix+CHANNEL_NEXT+1),d
	ld	(ix+CHANNEL_UNITS),1
_skip:	ld	a,(de)
	inc	de
	or	a
	jr	nz,_skip
	ret

play_unit:
	ld	a,(tempo)
	sub	TEMPOS
	ld	c,a
_beat:	ld	b,TICKS_PER_BEAT
_tick:	push	bc
	ld	hl,shape_volume
	call	for_each_channel
	pace	PACE_TICK
	pop	bc
	djnz	_tick
	inc	c
	jr	nz,_beat
	ret

; Calls the routine at HL with IX at each channel.
for_each_channel:
	ld	ix,channels
	ld	b,CHANNELS
_channel:
	push	bc
	push	hl
	call	jump_hl
	pop	hl
	ld	bc,CHANNEL_SIZE
	add	ix,bc
	pop	bc
	djnz	_channel
	ret

; A tick of the envelope, which rests for a note's last unit.
shape_volume:
	ld	a,(ix+CHANNEL_UNITS)
	cp	2
	jr	c,_idle
	ld	b,(ix+CHANNEL_STEP)
	inc	b
	dec	b
	jr	z,_idle
	ld	l,(ix+CHANNEL_WAIT)
	ld	h,(ix+CHANNEL_WAIT+1)
	dec	hl
	ld	a,h
	or	l
	call	z,step_volume
	call	store_wait
	ld	a,(ix+CHANNEL_NUMBER)
	add	a,PSG_VOLUME
	ld	c,a
	ld	a,(ix+CHANNEL_VOLUME)
	jp	write_psg
_idle:	pace	PACE_IDLE_CHANNEL
	ret

; Moves the volume by B. HL = the ticks until it moves again.
step_volume:
	ld	a,(ix+CHANNEL_VOLUME)
	add	a,b
	jp	m,_silent
	cp	(ix+VOICE_PEAK)
	jr	z,_peak
	jr	nc,_silent		; a peak of 0
	ld	(ix+CHANNEL_VOLUME),a
	or	a
	jr	z,_silent
	dec	b
	jr	z,attack_wait
	jr	decay_wait
_peak:	ld	(ix+CHANNEL_VOLUME),a
	ld	(ix+CHANNEL_STEP),-1
	call	decay_wait
	ex	de,hl
	ld	l,(ix+VOICE_HOLD)
	ld	h,0
	rept	5			; TICKS_PER_BEAT
	add	hl,hl
	endm
	add	hl,de
	inc	hl
	ret
_silent:
	ld	(ix+CHANNEL_STEP),0
	ret

decay_wait:
	ld	l,(ix+VOICE_DECAY)
	jr	step_wait
attack_wait:
	ld	l,(ix+VOICE_ATTACK)
step_wait:
	ld	h,0
	add	hl,hl
	inc	hl
	ret

store_wait:
	ld	(ix+CHANNEL_WAIT),l
	ld	(ix+CHANNEL_WAIT+1),h
	ret

; Counts a unit of the channel's note, and starts the next if it is over.
count_unit:
	ld	a,(ix+CHANNEL_UNITS)
	or	a
	ret	z
	dec	(ix+CHANNEL_UNITS)
	jr	nz,_playing
	ld	l,(ix+CHANNEL_NEXT)
	ld	h,(ix+CHANNEL_NEXT+1)
	call	start_note
	ret	z
	ld	a,(hl)
	sub	'0'
	cp	10
	jr	nc,_timed
	push	hl
	ld	hl,note_lengths
	call	add_hl_a
	ld	a,(hl)
	ld	(ix+CHANNEL_LENGTH),a
	pop	hl
_timed:	ld	(ix+CHANNEL_NEXT),l
	ld	(ix+CHANNEL_NEXT+1),h
	ld	a,(ix+CHANNEL_LENGTH)
	ld	(ix+CHANNEL_UNITS),a
	pace	PACE_NOTE
_playing:
	ld	hl,channels_playing
	inc	(hl)
	ret

; The map of used blocks, one bit each, block 0 in the top bit of the first byte.
;
; Nothing tells the DOS that a disk has been changed, and a stale map would overwrite files. So
; opening or making a file distrusts the map, and it is rebuilt from the directory before a block
; is next taken. Blocks of open files are not in the directory yet: while a drive has any, a
; rebuild only adds to its map.

MOST_BLOCKS	equ	395
MAP_SIZE	equ	(MOST_BLOCKS + 7) / 8

distrust_map:
	ld	hl,mapped_drives
	ld	a,(drive_bit)
	cpl
	and	(hl)
	ld	(hl),a
	ret

; Returns only if the map is up to date and the directory makes sense. If it does not, the disk
; is damaged or not a DOS's, and a write could land on anything.
require_sound_directory:
	ld	a,(drive_bit)
	ld	hl,mapped_drives
	and	(hl)
	ret	nz
	call	rebuild_map
	jp	nz,unsound_directory
	ld	hl,mapped_drives
	jp	add_drive_to_set

; NZ if the directory has an entry that no DOS would write.
rebuild_map:
	ld	hl,_claim
	jp	begin_rebuild
_entry:	call	next_entry
_claim:	ld	a,(bad_entry_seen)
	jr	c,_done
	ld	a,(hl)
	cp	FREE_ENTRY
	jr	z,_entry
	cp	USERS
	call	nc,note_bad_entry
	call	claim_blocks
	jr	_entry
_done:	or	a
	ret

; Leaves the map with the directory's blocks, and those of any open files.
reset_map:
	call	distrust_map
	call	unrecorded_count
	ld	a,(hl)
	or	a
	call	z,clear_map
	ld	hl,(map_address)
	ld	a,(format + DPB_AL0)
	or	(hl)
	ld	(hl),a
	ret

clear_map:
	ld	de,(format + DPB_DSM)
	call	locate_block_bit
	ld	a,l
	ld	hl,(map_address)
	sub	l
	inc	a
	ld	b,a
	jp	clear_bytes

note_bad_entry:
	ld	a,1
	ld	(bad_entry_seen),a
	ret

; Marks the blocks of the entry or FCB at HL as used, or as free.
claim_blocks:
	ld	c,0FFh
	jr	mark_blocks
free_blocks:
	ld	c,0
mark_blocks:
	ld	a,FCB_BLOCKS
	call	add_hl_a
	ld	b,BLOCKS_PER_EXTENT
_slot:	ld	e,(hl)
	inc	hl
	ld	d,(hl)
	inc	hl
	ld	a,d
	or	e
	push	hl
	call	nz,mark_block
	pop	hl
	djnz	_slot
	ret

; Sets block DE's bit to those of C. Keeps BC and DE.
mark_block:
	call	is_data_block
	jr	c,note_bad_entry
	call	locate_block_bit
	push	bc
	ld	b,a
	ld	a,c
	xor	(hl)
	and	b
	xor	(hl)
	ld	(hl),a
	pop	bc
	ret

; DE = a block for the FCB at IX, now marked as used. Carry if the disk is full.
allocate_block:
	call	require_sound_directory
	push	ix			; a drive reset forgets the blocks of an open file
	pop	hl
	call	claim_blocks
	ld	de,0
	jr	_block
_skip:	ld	a,e			; a long search would let the next sector go by
	or	7
	ld	e,a
_block:	inc	de
	ld	hl,(format + DPB_DSM)
	or	a
	sbc	hl,de
	ret	c
	call	locate_block_bit
	ld	c,a
	ld	a,(hl)
	inc	a
	jr	z,_skip			; all eight are taken
	ld	a,c
	and	(hl)
	jr	nz,_block
	ld	a,c
	or	(hl)
	ld	(hl),a
	call	unrecorded_count
	inc	(hl)
	jr	nz,_counted
	dec	(hl)			; stay at the top rather than wrap to none
_counted:
	or	a
	ret

; A block from allocate_block has reached the directory. Keeps BC, DE and HL.
block_recorded:
	push	hl
	call	unrecorded_count
	ld	a,(hl)
	or	a
	jr	z,_done
	dec	(hl)
_done:	pop	hl
	ret

; HL = the selected drive's count in unrecorded_blocks. Keeps BC and DE.
unrecorded_count:
	ld	hl,unrecorded_blocks
	ld	a,(drive)
	jp	add_hl_a

; Carry unless block DE is on the disk and past the directory. Keeps BC and DE.
is_data_block:
	ld	hl,(format + DPB_DSM)
	or	a
	sbc	hl,de
	ret	c
	ld	a,d
	or	a
	ret	nz
	ld	a,(format + DPB_DRM)
	rlca				; 64 entries to a block: A = the directory's last
	rlca
	and	3
	cp	e
	ccf
	ret

; HL = the byte of the map for block DE, and A = its bit. Keeps BC and DE.
locate_block_bit:
	push	de
	ld	a,e
	rept	3
	srl	d
	rr	e
	endm
	ld	hl,(map_address)
	add	hl,de
	and	7
	ld	e,a
	inc	e
	ld	a,1			; rotates into bit 7 first
_shift:	rrca
	dec	e
	jr	nz,_shift
	pop	de
	ret

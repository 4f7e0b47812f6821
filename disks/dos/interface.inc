; What programs see of the DOS: page zero, call numbers and structures.

WARM_START	equ	0000h
IOBYTE		equ	0003h
USER_AND_DRIVE	equ	0004h		; the shell's user (high nibble) and drive
BDOS		equ	0005h
DEFAULT_FCB	equ	005Ch
SECOND_FCB	equ	006Ch
COMMAND_TAIL	equ	0080h
DEFAULT_DMA	equ	0080h
PROGRAM_START	equ	0100h

; Call numbers, passed in C.
P_TERMCPM	equ	0
C_READ		equ	1
C_WRITE		equ	2
A_READ		equ	3
A_WRITE		equ	4
L_WRITE		equ	5
C_RAWIO		equ	6
GET_IOBYTE	equ	7
SET_IOBYTE	equ	8
C_WRITESTR	equ	9
C_READSTR	equ	10
C_STAT		equ	11
S_BDOSVER	equ	12
DRV_ALLRESET	equ	13
DRV_SET		equ	14
F_OPEN		equ	15
F_CLOSE		equ	16
F_SFIRST	equ	17
F_SNEXT		equ	18
F_DELETE	equ	19
F_READ		equ	20
F_WRITE		equ	21
F_MAKE		equ	22
F_RENAME	equ	23
DRV_LOGINVEC	equ	24
DRV_GET		equ	25
F_DMAOFF	equ	26
DRV_ALLOCVEC	equ	27
DRV_SETRO	equ	28
DRV_ROVEC	equ	29
F_ATTRIB	equ	30
DRV_DPB		equ	31
F_USERNUM	equ	32
F_READRAND	equ	33
F_WRITERAND	equ	34
F_SIZE		equ	35
F_RANDREC	equ	36
DRV_RESET	equ	37
S_MONITOR	equ	38
F_PASSWORD	equ	39
F_WRITEZF	equ	40

RAW_READ	equ	0FFh		; E for C_RAWIO
RAW_STATUS	equ	0FEh
GET_USER	equ	0FFh		; E for F_USERNUM

; Results.
FAILED		equ	0FFh
NO_DATA		equ	1		; reading: the record was never written
CANNOT_EXTEND	equ	1		; F_WRITE: the directory is full
DISK_FULL	equ	2
CANNOT_CLOSE	equ	3
NO_EXTENT	equ	4
DIRECTORY_FULL	equ	5
OUT_OF_RANGE	equ	6

; A file control block. Its first 32 bytes are a directory entry, but for byte 0.
FCB_DRIVE	equ	0		; 0 = the current drive, 1 = drive 0 ...
ENTRY_USER	equ	0		; 0-31, or FREE_ENTRY
FCB_NAME	equ	1
FCB_TYPE	equ	9
FCB_LOCKED	equ	9		; in ATTRIBUTE_BIT
FCB_HIDDEN	equ	10		; in ATTRIBUTE_BIT
FCB_EXTENT	equ	12		; 0-31
FCB_MODULE	equ	14		; counts 32 extents
FCB_COUNT	equ	15		; records in this extent
FCB_BLOCKS	equ	16		; eight words
FCB_NEW_NAME	equ	17		; for F_RENAME
FCB_RECORD	equ	32		; the next record in this extent
FCB_RANDOM	equ	33		; three bytes
FCB_SIZE	equ	36

NAME_LENGTH	equ	8
TYPE_LENGTH	equ	3
FULL_NAME	equ	NAME_LENGTH + TYPE_LENGTH
ATTRIBUTE_BIT	equ	7
CHARACTER_MASK	equ	7Fh
UNCHANGED_BIT	equ	7		; of FCB_MODULE: closing need not write the entry
MODULE_MASK	equ	7Fh
WILDCARD	equ	'?'
FREE_ENTRY	equ	0E5h

DRIVES			equ	4
USERS			equ	32
ENTRY_SIZE		equ	32
RECORD_SIZE		equ	128
ENTRIES_PER_RECORD	equ	4
RECORDS_PER_SECTOR	equ	4
RECORDS_PER_BLOCK	equ	16
RECORDS_PER_EXTENT	equ	128
BLOCKS_PER_EXTENT	equ	8
EXTENTS_PER_MODULE	equ	32

; A disk parameter header.
DPH_DPB		equ	10
DPH_ALV		equ	14
DPH_SIZE	equ	16

; A disk parameter block.
DPB_SPT		equ	0		; records in a track
DPB_DSM		equ	5		; the last block
DPB_DRM		equ	7		; the last directory entry
DPB_AL0		equ	9		; the directory's blocks, as the allocation map's first byte
DPB_OFF		equ	13		; system tracks
DPB_SIZE	equ	15

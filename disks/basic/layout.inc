; How programs and their data lie in memory. From the bottom up:
;
;   text | variables | arrays | work strings -> free <- string heap | frames | screen copy | limit

TEXT_AREA	equ	3E00h		; a 0, as if it ended a line, and then the text

; A line of the text. A length of 0 ends the text.
LINE_LENGTH	equ	0		; of the whole record
LINE_NUMBER	equ	2
LINE_TEXT	equ	4		; tokens, ended by 0
EMPTY_LINE_SIZE	equ	5
TEXT_END_SIZE	equ	3		; the last line's 0, and a length of 0
DIRECT_LINE	equ	0FFFFh		; the number that a direct command has

; A real is held in DEHL, and in memory as L, H, E, D. D is the exponent plus 128, or 0 for
; zero. EHL is a fraction from 1/2 up to 1, with the sign in place of its top bit.
REAL_LOW	equ	0
REAL_MIDDLE	equ	1
REAL_HIGH	equ	2
REAL_EXPONENT	equ	3
REAL_SIZE	equ	4
SIGN_BIT	equ	7
SIGN_MASK	equ	80h
EXPONENT_BIAS	equ	128
MANTISSA_BITS	equ	24
INTEGER_EXPONENT equ	EXPONENT_BIAS + MANTISSA_BITS	; at which the last bit is worth 1

; A name is four bytes: the kind and the first letter, then four more characters of six bits.
NAME_SIZE	equ	4
NAME_CHARACTERS	equ	5
LETTER_MASK	equ	1Fh
INTEGER_BIT	equ	5
STRING_BIT	equ	6
FUNCTION_BIT	equ	7
TYPE_MASK	equ	(1 shl INTEGER_BIT) or (1 shl STRING_BIT)

; A variable is a name and a value.
VALUE_SIZE	equ	4
VARIABLE_SIZE	equ	NAME_SIZE + VALUE_SIZE

; An array is a name, these fields, and its elements.
ARRAY_SIZE	equ	4		; of the whole array
ARRAY_RANK	equ	6
ARRAY_EXTENTS	equ	7		; a word for each dimension, from the last
DEFAULT_BOUND	equ	10

; A string's value.
STRING_LENGTH	equ	0
STRING_IS_FILE	equ	1		; not 0 while it holds an open file
STRING_ADDRESS	equ	2		; or the characters themselves, if they fit
SHORTEST_IN_HEAP equ	3

; The value of a function made by DEF.
FUNCTION_TEXT	equ	0		; its parameter's name in the text
FUNCTION_PARAMETER equ	2		; how far that variable's value is from this one

; A frame, left by GOSUB or FOR.
FRAME_VARIABLE	equ	0		; the loop variable's value; 0 for GOSUB
FRAME_LINE	equ	2
FRAME_TEXT	equ	4
GOSUB_FRAME_SIZE equ	6
FRAME_STEP	equ	6
FRAME_LIMIT	equ	10
FOR_FRAME_SIZE	equ	14
LEAST_FRAME_SPACE equ	256

; An open file is an FCB and these fields. The FCB's random record is the one in the buffer.
FILE_OFFSET	equ	FCB_SIZE	; of the next byte in the buffer
FILE_FLAGS	equ	FCB_SIZE + 1
FILE_RECORD_LENGTH equ	FCB_SIZE + 2	; as the program gave it; 0 for a sequential file
FILE_BUFFER	equ	FCB_SIZE + 4
FILE_SIZE	equ	FILE_BUFFER + RECORD_SIZE

; A channel is one of these devices, or else the address of a file variable's value.
DEVICE_CONSOLE	equ	0
DEVICE_PRINTER	equ	1
DEVICE_SERIAL	equ	2
DEVICES		equ	3

; The bits that IOM sets.
IOM_SCREEN_EDITOR	equ	0
IOM_ECHO		equ	1
IOM_SWITCH_EDITOR	equ	2
IOM_BREAK		equ	3
IOM_SPACE_AFTER		equ	4
IOM_SPACE_BEFORE	equ	5
IOM_LINE_FEED		equ	6
IOM_EXPAND_TABS		equ	7
IOM_BITS		equ	16

LONGEST_TYPED_LINE equ	127
MOST_FMT_DIGITS	equ	8

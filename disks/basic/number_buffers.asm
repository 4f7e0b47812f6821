; Room for write_number.asm. Nothing here lasts from one number to the next.

FRACTION_BYTES	equ	INTEGER_EXPONENT / 8
WHOLE_BYTES	equ	16
MOST_WHOLE_DIGITS equ	39
WORD_DIGITS	equ	5

long_number:	ds	FRACTION_BYTES + WHOLE_BYTES
		ds	1 + MOST_WHOLE_DIGITS
fraction_digits: ds	2 * (MOST_FMT_DIGITS + 1)
NUMBER_SCRATCH_SIZE equ	$ - long_number

number_text:	ds	16

/* Adds a key press to NOTES.TXT each time it is run, and shows all the notes so far.
 *
 *     zcc +cpm -subtype=einstein -create-app -o NOTES.COM notes.c
 *     einstein NOTES.COM
 */

#include <stdio.h>

#define FILE_NAME "NOTES.TXT"
#define MOST_NOTES 100

static char notes[MOST_NOTES + 2];

static int read_notes(void)
{
    int count = 0;
    int key;
    FILE *file = fopen(FILE_NAME, "r");

    if (file == NULL)
        return 0;
    while (count < MOST_NOTES && (key = fgetc(file)) >= ' ')
        notes[count++] = key;
    fclose(file);
    return count;
}

static int write_notes(void)
{
    FILE *file = fopen(FILE_NAME, "w");

    if (file == NULL)
        return 0;
    fprintf(file, "%s\n", notes);
    return fclose(file) == 0;
}

int main(void)
{
    int count = read_notes();
    int key;

    printf("%d notes so far. Press a key.\n", count);
    do
        key = getk();
    while (key < ' ');

    notes[count] = key;
    if (!write_notes()) {
        printf("Cannot write %s\n", FILE_NAME);
        return 1;
    }
    notes[count] = 0;
    read_notes();
    printf("%s holds: %s\n", FILE_NAME, notes);
    return 0;
}

/* A C program for WASI, which reports what its host gives it. */
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        printf("[%s]", argv[i]);
    for (int letter; (letter = getchar()) != EOF;)
        putchar(letter);
    printf("variables: %d\n", environ && *environ);
    printf("files: %d\n", open(argv[0], O_RDONLY) >= 0 || write(3, "x", 1) == 1);
    fprintf(stderr, "%lld", (long long)time(NULL));
    return 40 + argc;
}

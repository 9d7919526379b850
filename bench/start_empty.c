/* What start.c compares with. */
int main(void)
{
    return 0;
}

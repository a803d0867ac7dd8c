namespace StreamCompaction::CPU {

void scan(int n, int *odata, const int *idata) {
    for (int i = 0, total = 0; i < n; i++) {
        int value = idata[i];
        odata[i] = total;
        total += value;
    }
}

int compactWithoutScan(int n, int *odata, const int *idata) {
    int kept = 0;
    for (int i = 0; i < n; i++)
        if (idata[i])
            odata[kept++] = idata[i];
    return kept;
}

int compactWithScan(int n, int *odata, const int *idata) {
    int *places = new int[n + 1]();
    for (int i = 0; i < n; i++)
        places[i] = idata[i] != 0;
    scan(n + 1, places, places);
    for (int i = 0; i < n; i++)
        if (idata[i])
            odata[places[i]] = idata[i];
    int kept = places[n];
    delete[] places;
    return kept;
}

} // namespace StreamCompaction::CPU

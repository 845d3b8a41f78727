// Gives a console event, by its number, to each linefeud.exe in this Wine prefix. Wine never reports a closed
// window, so this does what Windows does then: it starts a thread at CtrlRoutine in the process.

#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <tlhelp32.h>

int main(int count, char **arguments) {
    if (count != 2) return EXIT_FAILURE;
    void *event = (void *)(INT_PTR)atoi(arguments[1]);
    // The system's libraries have the same address in every process.
    void *routine = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    int status = EXIT_FAILURE;
    for (BOOL has_entry = Process32First(processes, &entry); has_entry; has_entry = Process32Next(processes, &entry)) {
        if (strcmp(entry.szExeFile, "linefeud.exe") != 0) continue;
        HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID);
        if (routine && CreateRemoteThread(process, NULL, 0, routine, event, 0, NULL)) status = EXIT_SUCCESS;
    }
    return status;
}

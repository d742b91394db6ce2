!include WinMessages.nsh

!macro editUserPath arguments
  nsExec::ExecToLog '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -ExecutionPolicy Bypass -File "$INSTDIR\resources\bin\user-path.ps1" ${arguments}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro customInstall
  !insertmacro editUserPath ""
!macroend

!macro customUnInstall
  !insertmacro editUserPath "-Remove"
!macroend

# The installer adds this folder to the user's PATH, and the uninstaller removes it.
# It edits the raw value, since NSIS cuts long strings and .NET would expand the user's %VARIABLES%.
param([switch]$Remove)
$key = [Microsoft.Win32.Registry]::CurrentUser.OpenSubKey('Environment', $true)
$entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ -and $_ -ne $PSScriptRoot })
if (-not $Remove) { $entries += $PSScriptRoot }
$key.SetValue('Path', $entries -join ';', 'ExpandString')

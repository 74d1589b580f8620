#include "app/window/application.h"
#include "app/window/settings.h"
#include "tests/support/suite.h"

#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    const hws::Application application(argc, argv);

    const QTemporaryDir settingsFolder;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settingsFolder.path());
    hws::settings::initialise();
    return hws::test::runSuites(QApplication::arguments());
}

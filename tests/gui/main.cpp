#include "app/window/application.h"
#include "app/window/preferences.h"
#include "tests/support/suite.h"
#include "widgets/common/background_work.h"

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
    hws::preferences::initialise();
    const int failures = hws::test::runSuites(QApplication::arguments());
    return hws::BackgroundWork::waitForAll(std::chrono::minutes(1)) ? failures : 1;
}

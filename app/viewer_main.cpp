#include "app/cli/memory.h"
#include "app/processors.h"
#include "app/window/launch.h"

int main(int argc, char** argv)
{
    using namespace hws;
    cli::undoOpenMpBinding();
    cli::explainFatalLackOfMemory();
    const std::optional<cli::Options> options = cli::readCommandLine(cli::Program::Viewer, argc, argv);
    if (!options)
        return cli::WrongUsage;
    if (options->opensWindow())
        return runWindow(*options, argv[0]);
    return options->image() ? runImageAction(*options, argv[0]) : cli::runAction(*options);
}

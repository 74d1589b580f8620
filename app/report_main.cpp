#include "app/cli/actions.h"
#include "app/cli/memory.h"
#include "app/processors.h"

int main(int argc, char** argv)
{
    using namespace hws::cli;
    undoOpenMpBinding();
    explainFatalLackOfMemory();
    const std::optional<Options> options = readCommandLine(Program::Report, argc, argv);
    return options ? runAction(*options) : WrongUsage;
}

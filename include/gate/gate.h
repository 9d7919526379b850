/* libgate builds typed sea-of-nodes circuits and compiles them. This header includes all of it. */
#ifndef GATE_GATE_H
#define GATE_GATE_H

#include <gate/analysis.h>
#include <gate/base.h>
#include <gate/build.h>
#include <gate/compile.h>
#include <gate/constant.h>
#include <gate/edit.h>
#include <gate/graph.h>
#include <gate/import.h>
#include <gate/jit.h>
#include <gate/memory.h>
#include <gate/module.h>
#include <gate/opcodes.h>
#include <gate/optimize.h>
#include <gate/options.h>
#include <gate/source.h>
#include <gate/symbol.h>
#include <gate/text.h>
#include <gate/trap.h>
#include <gate/type.h>
#include <gate/vm.h>

#endif

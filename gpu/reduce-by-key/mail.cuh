// The scratch of every operator: a tile's total is a count, and an element of up to 16 bytes.
#pragma once

#include "gpu/passes/pipeline_mail.cuh"

using RunsMail = pipeline::MailboxesFor<32>;

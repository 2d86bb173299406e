//! Types, declarators and names.

use tree_sitter::Node;

use super::{Lowering, children};
use crate::cpp::ast::{Expr, Name, Symbol, Type};

/// A declarator taken apart.
pub(super) struct Declarator<'t> {
    pub ty: Type,
    pub name: Option<Node<'t>>,
    pub parameters: Option<Node<'t>>,
    pub value: Option<Node<'t>>,
}

impl Lowering<'_> {
    /// The type that a declaration begins with.
    pub(super) fn base_type(&mut self, declaration: Node) -> Type {
        let Some(node) = declaration.child_by_field_name("type") else { return Type::default() };
        if node.child_by_field_name("body").is_some() {
            self.item(node);
        }
        let name = self.name(if node.kind().ends_with("_specifier") {
            node.child_by_field_name("name").unwrap_or(node)
        } else {
            node
        });
        let is_const = children(declaration).into_iter().any(|part| matches!(self.text(part), "const" | "constexpr"));
        Type { name: name.name, args: name.template_args, is_const, ..Type::default() }
    }

    pub(super) fn type_descriptor(&mut self, node: Node) -> Type {
        if node.kind() != "type_descriptor" {
            let name = self.name(node);
            let extent = node.kind().ends_with("_expression") || node.kind() == "number_literal";
            let extent = extent.then(|| Box::new(self.expr(node)));
            return Type { name: name.name, args: name.template_args, extent, ..Type::default() };
        }
        let base = self.base_type(node);
        self.declarator(base, node.child_by_field_name("declarator")).ty
    }

    pub(super) fn declarator<'t>(&mut self, ty: Type, mut next: Option<Node<'t>>) -> Declarator<'t> {
        let mut parts = Declarator { ty, name: None, parameters: None, value: None };
        while let Some(node) = next {
            next = node.child_by_field_name("declarator");
            match node.kind().trim_start_matches("abstract_") {
                "init_declarator" => parts.value = node.child_by_field_name("value"),
                "pointer_declarator" => parts.ty.pointers = parts.ty.pointers.saturating_add(1),
                "function_declarator" => parts.parameters = node.child_by_field_name("parameters"),
                "array_declarator" => {
                    let size = node.child_by_field_name("size").map_or(Expr::Null, |size| self.expr(size));
                    parts.ty.extent = Some(Box::new(size));
                }
                kind @ ("reference_declarator" | "parenthesized_declarator" | "attributed_declarator") => {
                    parts.ty.is_reference |= kind == "reference_declarator";
                    next = node.named_child(0);
                }
                _ => (parts.name, next) = (Some(node), None),
            }
        }
        parts
    }

    pub(super) fn name(&mut self, mut node: Node) -> Name {
        let (mut scope, mut template_args) = (None, Vec::new());
        loop {
            match node.kind() {
                "qualified_identifier" => {
                    // The arguments of `numeric_limits<T>::max` count as those of `max`.
                    let qualifier = node.child_by_field_name("scope").map(|scope| self.name(scope));
                    (scope, template_args) =
                        qualifier.map_or_else(Default::default, |name| (Some(name.name), name.template_args));
                }
                "template_function" | "template_type" | "template_method" => {
                    let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
                    template_args = arguments.into_iter().map(|argument| self.type_descriptor(argument)).collect();
                }
                "dependent_name" | "dependent_type" => {}
                _ => break,
            }
            match node.child_by_field_name("name").or_else(|| node.named_child(0)) {
                Some(inner) => node = inner,
                None => break,
            }
        }
        let scope = scope.map(|scope: Symbol| self.namespace_aliases.get(&*scope).cloned().unwrap_or(scope));
        Name { scope, name: self.text(node).into(), template_args }
    }
}

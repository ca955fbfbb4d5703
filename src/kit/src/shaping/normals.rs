use std::collections::HashMap;

use glam::Vec3;

use super::Mesh;

impl Mesh {
    /// New normals, shared by faces that meet at less than this angle: 0 is faceted, and 180 wholly smooth.
    pub fn smoothed(self, crease_deg: f32) -> Self {
        let spot = |index: u32| (self.vertices[index as usize].position * 5000.0).round().as_ivec3().to_array();
        let mut faces = Vec::new();
        let mut around: HashMap<[i32; 3], Vec<(Vec3, f32)>> = HashMap::new();
        for triangle in self.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| self.vertices[triangle[corner] as usize].position);
            let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            if across.length_squared() < 1e-16 {
                continue;
            }
            let normal = across.normalize();
            for corner in 0..3 {
                let [ahead, behind] = [1, 2].map(|step| corners[(corner + step) % 3] - corners[corner]);
                around.entry(spot(triangle[corner])).or_default().push((normal, ahead.angle_between(behind)));
            }
            faces.push((triangle, normal));
        }
        let least = crease_deg.to_radians().cos() - 1e-4;
        let (mut mesh, mut made) = (Self::default(), HashMap::new());
        for (triangle, facing) in faces {
            for &index in triangle {
                let alike = around[&spot(index)].iter().filter(|(normal, _)| normal.dot(facing) >= least);
                let normal = alike.map(|(normal, angle)| *normal * *angle).sum::<Vec3>().normalize_or(facing);
                let shared = made.entry((index, (normal * 200.0).round().as_ivec3().to_array())).or_insert_with(|| {
                    mesh.vertices.push(stage::model::Vertex { normal, ..self.vertices[index as usize] });
                    mesh.vertices.len() as u32 - 1
                });
                mesh.indices.push(*shared);
            }
        }
        mesh
    }
}
